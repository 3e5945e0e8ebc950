// The lights as spheres in view space, for the strategies that test every light against every cell.

@compute @workgroup_size(WORKGROUP_SIZE)
fn lights_to_view(@builtin(global_invocation_id) thread: vec3u) {
  let slot = item_index(thread);
  if (slot >= farol_view.lights.slot_count) { return; }
  let sphere = farol_sphere(slot);
  let centre = farol_view_position(sphere.xyz);
  let radius = farol_range(sphere) * FAROL_SLACK + farol_rounding_at(abs(sphere.xyz) + abs(farol_view.eye));
  view_spheres[slot] = select(vec4f(centre, radius), vec4f(0.0, 0.0, -FAROL_NOWHERE, 0.0), sphere.x == FAROL_NOWHERE);
}

// Writes a list's table entry: an offset and a count. The offset is FAROL_NO_ROOM if the list did not fit.
fn store_list(word: u32, list: FarolList) {
  farol_lists[word] = select(FAROL_NO_ROOM, list.first, list.found);
  farol_lists[word + 1u] = list.end - list.first;
}
