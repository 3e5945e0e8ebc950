// Compares a fragment with a depth buffer, at each of its samples.

// A surface's depth within a pixel.
struct DepthPlane {
  at_centre: f32,
  // From one pixel to the next.
  slope: vec2f,
  // How far off it may be.
  doubt: f32,
}

// It takes derivatives, of a varying that is defined at the centres of pixels.
fn depth_slope_of(in: Varyings) -> vec2f { return slope_of(in.depth_and_rounding.x / in.depth_and_rounding.y); }

fn slope_of(depth: f32) -> vec2f { return select(vec2f(), vec2f(dpdxFine(depth), dpdyFine(depth)), SAMPLES > 1u); }

// The most that depth differs between two points of one pixel.
fn steepness_of(slope: vec2f) -> f32 { return abs(slope.x) + abs(slope.y); }

// Allows for rounding, for a rasteriser's snapping of vertices, and for an adapter that misplaces its samples' depths.
fn plane_through(depth: f32, slope: vec2f) -> DepthPlane {
  return DepthPlane(depth, slope, 1e-5 * depth + (0.02 + sample_doubt_px) * steepness_of(slope));
}

// With MSAA, adapters differ in where within the pixel they take a fragment's own depth. The interpolated depth is at
// the centre on all of them, but is coarse on a large triangle. The plane's doubt covers both.
fn depth_plane(in: Varyings, slope: vec2f) -> DepthPlane {
  if (SAMPLES == 1u) { return plane_through(in.clip.z, slope); }
  let interpolated = in.depth_and_rounding.x / in.depth_and_rounding.y;
  let rows = transpose(frame.clip_from_offset);
  let depth_per_metre = length(rows[2].xyz - interpolated * rows[3].xyz) / abs(in.depth_and_rounding.y);
  let steepness = steepness_of(slope);
  let half_gap = 0.5 * clamp(interpolated - in.clip.z, -steepness, steepness);
  var plane = plane_through(in.clip.z + half_gap, slope);
  plane.doubt += abs(half_gap) + min(depth_per_metre * in.depth_and_rounding.z, steepness);
  return plane;
}

// How much nearer than `prepass_depth` a plane is at a sample. Depth is reversed.
fn lead_at_sample(plane: DepthPlane, pixel: vec2f, sample_index: u32) -> f32 {
  return plane.at_centre + dot(plane.slope, sample_position(sample_index) - 0.5) -
         textureLoad(prepass_depth, vec2u(pixel), i32(sample_index));
}

// Those of a fragment's samples that the depth buffer may not hide.
fn unhidden_samples(plane: DepthPlane, pixel: vec2f, sample_mask: u32) -> u32 {
  // Depth is clamped at the clip planes, and has no slope across a line.
  let margin = 2.0 * steepness_of(plane.slope);
  if (LINES || POINTS || plane.at_centre <= margin || plane.at_centre >= 1.0 - margin) { return sample_mask; }
  // What a mask cut out of the prepass fails the test for equal depth, though nothing is before it.
  let must_equal = MASKED && !HAS_TRANSMISSION;
  var unhidden = 0u;
  for (var i = 0u; i < SAMPLES; i++) {
    let lead = lead_at_sample(plane, pixel, i);
    unhidden |= select(1u << i, 0u, lead < -plane.doubt || (must_equal && lead > plane.doubt));
  }
  return unhidden & sample_mask;
}

// A GPU also runs fragments that it will throw away: those that only serve their neighbours' derivatives, and those
// that share a quad with one that passed the depth test. No cell was made for them, and their search for lights would
// hold up the rest.
fn certainly_hidden(plane: DepthPlane, pixel: vec2f, sample_mask: u32) -> bool {
  return sample_mask == 0u || (PREPASS && unhidden_samples(plane, pixel, sample_mask) == 0u);
}
