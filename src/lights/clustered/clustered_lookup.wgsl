// A list holds every light that touches its cell's box, so it is complete for a point inside the box. The picture
// depends only on that test, which is cheap (0.13 ms at 1080p on a data-centre GPU). How the cells were chosen affects
// only speed.

fn farol_search_cells(first_cell: u32, position: vec3f) -> FarolList {
  var cell = farol_load_cell(first_cell);
  var found = farol_holds(cell, position);
  // Most points are in the first cell, and skip the loop.
  if (!found) {
    while (!found && cell.last_word > FAROL_LENGTH_MASK) {
      cell = farol_load_cell(cell.last_word >> FAROL_LENGTH_BITS);
      found = farol_holds(cell, position);
    }
    if (!found) { cell = FarolCell(); }
  }
  return FarolList(cell.first, cell.first + (cell.last_word & FAROL_LENGTH_MASK), found);
}

fn farol_find_list(point: FarolPoint) -> FarolList {
  var list = FarolList();
  if ((point.surfaces & FAROL_ON_DEPTH) != 0u && farol_view.has_depth != 0u) {
    list = farol_search_cells(farol_tile_index(farol_view.tiles, point.pixel), point.position);
  }
  if ((point.surfaces & FAROL_OFF_DEPTH) != 0u && farol_view.shades_off_depth != 0u && !list.found) {
    let slice = farol_slice_bit(point.position, point.pixel);
    let at = farol_view.sliced_tiles.first_word + 2u * slice.x;
    let cell = farol_lists[at + 1u] + countOneBits(farol_lists[at] & (slice.y - 1u));
    if ((farol_lists[at] & slice.y) != 0u && cell < farol_view.cell_capacity) {
      list = farol_search_cells(cell, point.position);
    }
  }
  return list;
}

fn farol_cell_label(point: FarolPoint) -> u32 { return farol_find_list(point).first; }
