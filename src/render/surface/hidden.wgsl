// Compares a fragment with a depth buffer. With MSAA, WebGPU does not say where in the pixel a fragment's own depth is
// taken, and adapters differ. So that depth is only trusted to be the surface's at some point of the pixel.

// How depth changes from one pixel to the next. It takes derivatives, of a varying that is defined at pixel centres.
fn depth_slope_of(in: Varyings) -> vec2f { return slope_of(in.depth_and_rounding.x / in.depth_and_rounding.y); }

fn slope_of(depth: f32) -> vec2f { return select(vec2f(), vec2f(dpdxFine(depth), dpdyFine(depth)), SAMPLES > 1u); }

// The most that depth differs between two points of one pixel.
fn steepness_of(slope: vec2f) -> f32 { return abs(slope.x) + abs(slope.y); }

// Those of a fragment's samples that the depth buffer may not hide.
fn unhidden_samples(pixel: vec4f, depth_slope: vec2f, sample_mask: u32) -> u32 {
  // Depth is clamped at the clip planes, and has no slope across a line.
  let steepness = steepness_of(depth_slope);
  if (LINES || POINTS || pixel.z <= 2.0 * steepness || pixel.z >= 1.0 - 2.0 * steepness) { return sample_mask; }
  let doubt = 1e-5 * pixel.z + 1.02 * steepness;
  // What a mask cut out of the prepass fails the test for equal depth, though nothing is before it.
  let must_equal = MASKED && !HAS_TRANSMISSION;
  var hidden = 0u;
  for (var i = 0u; i < SAMPLES; i++) {
    let lead = pixel.z - textureLoad(prepass_depth, vec2u(pixel.xy), i32(i));
    hidden |= select(0u, 1u << i, lead < -doubt || (must_equal && lead > doubt));
  }
  return ~hidden & sample_mask & ((1u << SAMPLES) - 1u);
}

// A GPU also runs fragments that it will throw away: those that only serve their neighbours' derivatives, and those
// that share a quad with one that passed the depth test. No cell was made for them, and their search for lights would
// hold up the rest.
fn certainly_hidden(pixel: vec4f, depth_slope: vec2f, sample_mask: u32) -> bool {
  return sample_mask == 0u || (PREPASS && unhidden_samples(pixel, depth_slope, sample_mask) == 0u);
}

// A surface's depth within a pixel, for telling two surfaces apart at each sample.
struct DepthPlane {
  at_centre: f32,
  slope: vec2f,
  // How far off it may be.
  doubt: f32,
}

// The interpolated depth is at the centre but may be coarse, and the fragment's own is fine but may be off the centre.
fn depth_plane(in: Varyings, slope: vec2f) -> DepthPlane {
  let interpolated = in.depth_and_rounding.x / in.depth_and_rounding.y;
  let rows = transpose(frame.clip_from_offset);
  let depth_per_metre = length(rows[2].xyz - interpolated * rows[3].xyz) / abs(in.depth_and_rounding.y);
  let coarseness = depth_per_metre * in.depth_and_rounding.z;
  let steepness = steepness_of(slope);
  let near_both = clamp(in.clip.z, interpolated - coarseness, interpolated + coarseness);
  return DepthPlane(clamp(near_both, in.clip.z - steepness, in.clip.z + steepness), slope,
                    1e-5 * in.clip.z + 0.02 * steepness + min(2.0 * coarseness, steepness));
}

// How much nearer than `prepass_depth` a plane is at a sample. Depth is reversed.
fn lead_at_sample(plane: DepthPlane, pixel: vec2f, sample_index: u32) -> f32 {
  return plane.at_centre + dot(plane.slope, sample_position(sample_index) - 0.5) -
         textureLoad(prepass_depth, vec2u(pixel), i32(sample_index));
}
