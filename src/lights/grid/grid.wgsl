// Olsson, Billeter and Assarsson, "Clustered Deferred and Forward Shading" (2012). The frustum is cut into tiles and
// depth slices, and each cell has a box in view space and a light list.

@compute @workgroup_size(16, 9, 1)
fn build_boxes(@builtin(global_invocation_id) cell: vec3u) {
  let tiles = farol_view.tiles;
  if (any(cell.xy >= tiles.count)) { return; }
  // Two diagonally opposite corners would be enough, except under a skewed projection.
  var box = EMPTY_BOX;
  for (var corner = 0u; corner < 8u; corner++) { box = including(box, slice_corner(tiles, cell.xy, cell.z, corner)); }
  // A fragment finds its cell from its pixel and a logarithm. The margin allows for the rounding of both.
  let pixel = distance(farol_ray_point(vec2f(), box.high.z), farol_ray_point(vec2f(1.0), box.high.z));
  let margin = 0.05 * pixel + 1e-4 * abs(box.high.z);
  boxes[(cell.z * tiles.count.y + cell.y) * tiles.count.x + cell.x] = Box(box.low - margin, box.high + margin);
}

fn touches(box: Box, slot: u32) -> bool {
  let sphere = view_spheres[slot];
  return squared_distance(box, sphere.xyz) <= sphere.w * sphere.w;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn assign_lights(@builtin(global_invocation_id) thread: vec3u) {
  let cell = item_index(thread);
  if (cell >= farol_view.tiles.count.x * farol_view.tiles.count.y * farol_view.slices.count) { return; }
  let box = boxes[cell];
  let lights = farol_view.lights;

  var count = 0u;
  for (var slot = lights.always_count; slot < lights.slot_count; slot++) { count += u32(touches(box, slot)); }
  var list = reserve(count);
  var word = list.first;
  for (var slot = lights.always_count; slot < lights.slot_count && word < list.end; slot++) {
    if (touches(box, slot)) {
      farol_lists[word] = slot;
      word++;
    }
  }
  list.end = word;
  store_list(2u * cell, list);
}
