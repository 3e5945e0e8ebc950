// Bounds the pixels that each layer of glass has, a thread for each tile.

// Shared with C++.
const AREA_TILE_PX = 4u;

@compute @workgroup_size(8, 8)
fn find_layer_areas(@builtin(global_invocation_id) tile: vec3u) {
  let first = tile.xy * AREA_TILE_PX;
  let end = min(first + AREA_TILE_PX, frame.size);
  var count = 0u;
  for (var y = first.y; y < end.y; y++) {
    for (var x = first.x; x < end.x; x++) { count = max(count, layers_at_pixel(vec2u(x, y))); }
  }
  let area = vec4u(end, AREA_LIMIT - first);
  for (var word = 0u; word < 4u * min(count, peel.layer_count); word++) {
    // Nearly always another tile reaches further already, and reading is cheaper.
    if (atomicLoad(&layer_areas[word]) < area[word % 4u]) { atomicMax(&layer_areas[word], area[word % 4u]); }
  }
}
