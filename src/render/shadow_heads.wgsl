// Gives each slot the head of its light's shadow. Lights are sorted on the GPU, so the CPU knows them only by index.

// It starts with a count, and then as many pairs of an index and a head, by index.
@group(0) @binding(0) var<storage> table: array<vec2u>;
@group(0) @binding(1) var<storage, read_write> heads: array<u32>;

fn farol_on_light(light: FarolLight) {}

@compute @workgroup_size(WORKGROUP_SIZE)
fn find_heads(@builtin(global_invocation_id) thread: vec3u) {
  var light: FarolLight;
  light.slot = item_index(thread);
  if (light.slot >= farol_view.lights.slot_count) { return; }
  let index = farol_light_index(light);
  var head = 0u;
  var low = 1u;
  var end = 1u + table[0].x;
  while (low < end) {
    let middle = (low + end) / 2u;
    let pair = table[middle];
    if (pair.x == index) { head = pair.y; }
    if (pair.x <= index) { low = middle + 1u; } else { end = middle; }
  }
  heads[light.slot] = head;
}
