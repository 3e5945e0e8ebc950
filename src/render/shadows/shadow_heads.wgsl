// Gives each slot the head of its light's shadow. Lights are sorted on the GPU, so the CPU knows them only by index.

// The table starts with a count and a spare word, and then has as many pairs of an index and a head, by index.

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
