@group(1) @binding(4) var prepass_depth: DepthTexture;

// A GPU also runs fragments that it will throw away: those that only serve their neighbours' derivatives, and those
// that share a quad with one that passed the depth test. No cell was made for them, and their search for lights would
// hold up the rest. `depth_slope` is `slope_of` the fragment's depth.
fn certainly_hidden(pixel: vec4f, depth_slope: vec2f, sample_mask: u32) -> bool {
  if (sample_mask == 0u) { return true; }
  // Depth is clamped at the clip planes, and has no slope across a line.
  let steepness = abs(depth_slope.x) + abs(depth_slope.y);
  if (!PREPASS || LINES || POINTS || pixel.z <= 2.0 * steepness || pixel.z >= 1.0 - 2.0 * steepness) { return false; }
  let doubt = 1e-5 * pixel.z + 0.02 * steepness;
  // What a mask cut out of the prepass fails the test for equal depth, though nothing is before it.
  let must_equal = MASKED && !HAS_TRANSMISSION;
  for (var i = 0u; i < SAMPLES; i++) {
    let covered = (sample_mask & (1u << i)) != 0u;
    let depth = pixel.z + dot(depth_slope, sample_position(i) - 0.5);
    let lead = depth - textureLoad(prepass_depth, vec2u(pixel.xy), i32(i));
    if (covered && lead >= -doubt && (!must_equal || lead <= doubt)) { return false; }
  }
  return true;
}

fn slope_of(depth: f32) -> vec2f { return select(vec2f(), vec2f(dpdxFine(depth), dpdyFine(depth)), SAMPLES > 1u); }
