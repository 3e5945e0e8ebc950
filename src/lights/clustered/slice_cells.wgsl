// Makes cells for points that are not in the depth buffer. They are slices of the tiles' frusta: either all, or those
// that were marked. Each thread takes 32 slices of one tile.

@compute @workgroup_size(WORKGROUP_SIZE)
fn slice_cells(@builtin(global_invocation_id) thread: vec3u) {
  let tiles = farol_view.sliced_tiles;
  let words_per_tile = farol_view.slices.count / 32u;
  let word = item_index(thread);
  let tile = vec2u(word / words_per_tile % tiles.count.x, word / words_per_tile / tiles.count.x);
  if (tile.y >= tiles.count.y) { return; }

  var wanted = 0xFFFFFFFFu;
  if (farol_view.slices.marked != 0u) { wanted = marks[word]; }
  farol_lists[tiles.first_word + 2u * word] = wanted;
  if (wanted == 0u) { return; }
  var cell = reserve_cells(countOneBits(wanted));
  farol_lists[tiles.first_word + 2u * word + 1u] = cell;

  for (; wanted != 0u; wanted &= wanted - 1u) {
    let slice = word % words_per_tile * 32u + firstTrailingBit(wanted);
    var box = EMPTY_BOX;
    for (var corner = 0u; corner < 8u; corner++) {
      box = including(box, slice_corner(tiles, tile, slice, corner) * farol_view.view_from_offset);
    }
    store_cell(cell, box, vec3f(0.005 * farol_largest(box.high - box.low)), 0u);
    cell++;
  }
}
