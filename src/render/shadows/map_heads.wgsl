// Copies each light's head in the shadow table to the light's slot, with a binary search among the table's pairs. A
// lamp inside a bulb gets none, since its map would show only the bulb.

var<private> largest_bulb: f32;

fn farol_on_light(light: FarolLight) {}

fn bvh_blocks(hit: BvhHit, bundle: RayBundle) -> bool { return may_be_bulb(hit, largest_bulb); }

// One of the rays may leave through the bulb's neck.
fn seems_in_bulb(slot: u32) -> bool {
  let sphere = farol_sphere(slot);
  largest_bulb = largest_bulb_for(sphere);
  if (largest_bulb == 0.0) { return false; }
  var open_count = 0u;
  for (var i = 0u; i < 4u && open_count < 2u; i++) {
    // The corners of a tetrahedron.
    let direction = select(vec3f(-1.0), vec3f(1.0), (vec3u(i) == vec3u(0u, 1u, 2u)) | vec3(i == 3u));
    let span = direction * min(shadows.casters_diagonal, farol_range(sphere));
    open_count += bvh_unblocked(one_ray(sphere.xyz, vec3f(), span, farol_light_bits(slot) & 0xFFFFu));
  }
  return open_count < 2u;
}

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
  if (head != 0u && seems_in_bulb(light.slot)) { head = 0u; }
  shadow_table[4u * shadows.first_head + light.slot] = head;
}
