// For kernels that find the light at a few points.

override HAS_SHADOWS = false;

// Calls `farol_on_light` for each light at a point, which may be `rounding` metres off its surface.
fn visit_lights_at(offset: vec3f, normal: vec3f, rounding: f32) {
  receiver = Receiver(offset, mat2x3f(), 1u, normal, false, rounding, 0.0);
  let position = frame.eye + offset;
  farol_visit_compactly(position, 0xFFFFu, farol_list_for(farol_point_at(position)));
}

fn visibility_at_point(light: FarolLight) -> f32 {
  if (!HAS_SHADOWS) { return 1.0; }
  return shadow_of(light, false);
}
