@group(1) @binding(4) var prepass_depth: DepthTexture;

// A GPU also runs fragments that it will throw away: those that only serve their neighbours' derivatives, and those
// that share a quad with one that passed the depth test. No cell was made for them, and their search for lights would
// hold up the rest. `depth_slope` is the fwidth of the fragment's depth.
fn certainly_hidden(pixel: vec4f, depth_slope: f32, sample_mask: u32) -> bool {
  if (sample_mask == 0u) { return true; }
  // Depth is clamped at the far plane, and has no slope across a line.
  if (!PREPASS || LINES || POINTS || pixel.z <= depth_slope) { return false; }
  let nearest_possible = pixel.z * (1.0 + 1e-5) + select(0.0, depth_slope, SAMPLES > 1u);
  for (var i = 0u; i < SAMPLES; i++) {
    let covered = (sample_mask & (1u << i)) != 0u;
    if (covered && nearest_possible >= textureLoad(prepass_depth, vec2u(pixel.xy), i32(i))) { return false; }
  }
  return true;
}
