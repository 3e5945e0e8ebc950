// Counts the lights whose bounding sphere touches the view's frustum, and those of them that cast shadows.

@compute @workgroup_size(WORKGROUP_SIZE)
fn count_visible(@builtin(global_invocation_id) thread: vec3u) {
  let slot = item_index(thread);
  if (slot >= farol_view.lights.slot_count || farol_sphere(slot).x == FAROL_NOWHERE) { return; }
  let bound = farol_bounding_sphere(FarolPrepared(farol_sphere(slot), farol_color(slot), farol_cone(slot)));
  let centre = vec4f(farol_view_position(bound.xyz), 1.0);
  let rows = transpose(farol_view.pixel_from_view);
  let size = farol_view.viewport_size;
  var planes = array(rows[0], size.x * rows[3] - rows[0], rows[1], size.y * rows[3] - rows[1], rows[2],
                     rows[3] - rows[2]);
  for (var i = 0; i < 6; i++) {
    if (dot(planes[i], centre) < -bound.w * length(planes[i].xyz)) { return; }
  }
  atomicAdd(&visible_counts[0], 1u);
  if (farol_view.lights.extras_first != 0u && (farol_light_bits(slot) & FAROL_NO_SHADOW) == 0u) {
    atomicAdd(&visible_counts[1], 1u);
  }
}
