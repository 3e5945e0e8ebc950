// Blended surfaces and glass are not in the depth buffer, so they are drawn once beforehand to say where cells are
// needed.
@fragment
fn mark_slice(in: Placed, @builtin(sample_mask) sample_mask: u32) {
  if (!certainly_hidden(in.clip, slope_of(in.clip.z), sample_mask)) { farol_mark(frame.eye + in.offset, in.clip.xy); }
}
