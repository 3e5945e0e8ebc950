// After shading: reads a grid of the frame's pixels, and finds the light that falls on each. The picture alone cannot
// tell a lamp in a lit room, which may burn out, from a subject in a spotlight, which must not.

var<private> surface_normal: vec3f;
var<private> lux: f32;

fn farol_on_light(light: FarolLight) {
  var facing = max(dot(surface_normal, light.direction), 0.0);
  if (is_visibility_recorded) {
    facing *= recorded_visibility;
  } else if (facing > 0.0) {
    facing *= visibility_at_point(light);
  }
  lux += luminance(light.intensity) * light.attenuation * facing;
}

// The point that a pixel shows. Where it shows none, the point of its ray at `other_depth`.
fn offset_at(pixel: vec2u, other_depth: f32) -> vec3f {
  let stored_depth = textureLoad(depth, min(pixel, frame.size - 1u), 0);
  return farol_unproject(vec2f(pixel) + sample_position(0u), select(other_depth, stored_depth, stored_depth > 0.0));
}

fn white_nits_at(pixel: vec2u) -> f32 {
  let stored_depth = textureLoad(depth, pixel, 0);
  // Blended surfaces and the background leave no depth.
  if (stored_depth == 0.0) { return min(light_estimate.typical_nits, light_estimate.brightest_nits); }
  let offset = offset_at(pixel, stored_depth);
  // This normal is wrong along edges, which are few of the taps.
  let normal = cross(normalize(offset_at(pixel + vec2u(1u, 0u), stored_depth) - offset),
                     normalize(offset_at(pixel + vec2u(0u, 1u), stored_depth) - offset));
  surface_normal = faceForward(normal, frame.toward_eye.w * offset - frame.toward_eye.xyz, normal) /
      max(length(normal), 1e-9);
  var records: Records;
  if (HAS_SHADOWS && shadows.has_records != 0u) {
    records = Records(true, textureLoad(visibility_heads, pixel, 0), 0u, 0.0);
    if (records.first.x >= INDIRECT) { records = records_of_sample(records.first.x); }
  }
  if (records.are_found) {
    visit_recorded(frame.eye + offset, 0xFFFFu, records);
  } else {
    visit_lights_at(offset, surface_normal, 1e-3 * length(offset));
  }
  return lux / PI;
}

@compute @workgroup_size(TAPS_PER_WORKGROUP)
fn tap(@builtin(global_invocation_id) thread: vec3u) {
  let index = thread.x;
  let cell = vec2u(index % TAPS_ACROSS, index / TAPS_ACROSS);
  // Jittered, or a regular scene could hide between the taps.
  let place = (vec2f(cell.xy) + 0.999 * unpack2x16unorm(hash(index))) / f32(TAPS_ACROSS);
  let pixel = vec2u(place * vec2f(frame.size));
  let texel = textureLoad(color, pixel, 0);
  let shown = luminance(texel.rgb) / max(texel.a, 1e-3);
  var white = 0.0;
  if (hints.shows_lights != 0u && shown > 0.0) { white = clamp(white_nits_at(pixel) * exposure.stored, 0.0, 1e12); }

  let unexplained = max(shown - hints.environment_nits * exposure.stored, 0.0);
  let glow = clamp(unexplained - white, 0.0, hints.glow_nits * exposure.stored);
  // What is left is a highlight, or a blended surface that has more light than what lies behind it.
  white = max(white, min(unexplained - glow, light_estimate.brightest_nits * exposure.stored));
  taps[index] = ExposureTap(shown, white, glow, select(0.0, texel.a, shown > 0.0));
}
