// Copies each light's head (see `shadow_of`) to the light's slot. The GPU sorts lights into slots, so the CPU knows
// them only by index. The table starts with a count and a word of padding, followed by that many (index, head) pairs,
// sorted by index for a binary search.

fn farol_on_light(light: FarolLight) {}

@compute @workgroup_size(WORKGROUP_SIZE)
fn find_heads(@builtin(global_invocation_id) thread: vec3u) {
  var light: FarolLight;
  light.slot = item_index(thread);
  if (light.slot >= farol_view.lights.slot_count) { return; }
  let index = farol_light_index(light);
  var head = 0u;
  var low = 1u;
  var end = 1u + shadow_table[0];
  while (low < end) {
    let middle = (low + end) / 2u;
    let pair = vec2u(shadow_table[2u * middle], shadow_table[2u * middle + 1u]);
    if (pair.x == index) { head = pair.y; }
    if (pair.x <= index) { low = middle + 1u; } else { end = middle; }
  }
  shadow_table[4u * shadows.first_head + light.slot] = head;
}
