// Those of a fragment's samples that the depth buffer may not hide. `depth_slope` is `slope_of` its depth.
fn unhidden_samples(pixel: vec4f, depth_slope: vec2f, sample_mask: u32) -> u32 {
  // Depth is clamped at the clip planes, and has no slope across a line.
  let steepness = steepness_of(depth_slope);
  if (LINES || POINTS || pixel.z <= 2.0 * steepness || pixel.z >= 1.0 - 2.0 * steepness) { return sample_mask; }
  let doubt = 1e-5 * pixel.z + 0.02 * steepness;
  // What a mask cut out of the prepass fails the test for equal depth, though nothing is before it.
  let must_equal = MASKED && !HAS_TRANSMISSION;
  var unhidden = 0u;
  for (var i = 0u; i < SAMPLES; i++) {
    let depth = pixel.z + dot(depth_slope, sample_position(i) - 0.5);
    let lead = depth - textureLoad(prepass_depth, vec2u(pixel.xy), i32(i));
    unhidden |= select(0u, 1u << i, lead >= -doubt && (!must_equal || lead <= doubt));
  }
  return unhidden & sample_mask;
}

// A GPU also runs fragments that it will throw away: those that only serve their neighbours' derivatives, and those
// that share a quad with one that passed the depth test. No cell was made for them, and their search for lights would
// hold up the rest.
fn certainly_hidden(pixel: vec4f, depth_slope: vec2f, sample_mask: u32) -> bool {
  return sample_mask == 0u || (PREPASS && unhidden_samples(pixel, depth_slope, sample_mask) == 0u);
}

fn slope_of(depth: f32) -> vec2f { return select(vec2f(), vec2f(dpdxFine(depth), dpdyFine(depth)), SAMPLES > 1u); }

fn steepness_of(slope: vec2f) -> f32 { return abs(slope.x) + abs(slope.y); }
