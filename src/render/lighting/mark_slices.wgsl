// Blended surfaces and glass are not in the depth buffer, so they are drawn once beforehand to say where cells are
// needed.
@fragment
fn mark_slice(in: Placed, @builtin(sample_mask) sample_mask: u32) {
  // A mark that is missed costs only time, so the plane need not be sure.
  let plane = plane_through(in.clip.z, slope_of(in.clip.z));
  if (!certainly_hidden(plane, in.clip.xy, sample_mask)) { farol_mark(frame.eye + in.offset, in.clip.xy); }
}
