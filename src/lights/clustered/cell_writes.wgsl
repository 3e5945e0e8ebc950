// Helpers that allocate and write the clustered strategy's cells.

fn store_box(cell: u32, box: Box) {
  for (var axis = 0u; axis < 3u; axis++) {
    farol_lists[cell * FAROL_CELL_WORDS + axis] = bitcast<u32>(box.low[axis]);
    farol_lists[cell * FAROL_CELL_WORDS + axis + FAROL_CELL_HIGH] = bitcast<u32>(box.high[axis]);
  }
}

// Stores a cell that has no list yet. `offsets` is its box relative to the eye, which is grown by `margin`.
fn store_cell(cell: u32, offsets: Box, margin: vec3f, next_cell: u32) {
  if (cell >= farol_view.cell_capacity) { return; }
  let rounding = farol_rounding_at(abs(farol_view.eye) + max(abs(offsets.low), abs(offsets.high)));
  var box = Box(farol_view.eye + offsets.low - margin - rounding, farol_view.eye + offsets.high + margin + rounding);
  if (offsets.low.x > offsets.high.x) { box = EMPTY_BOX; }
  store_box(cell, box);
  farol_lists[cell * FAROL_CELL_WORDS + FAROL_CELL_LAST_WORD] =
      select(0u, next_cell << FAROL_LENGTH_BITS, next_cell < farol_view.cell_capacity);
}

fn fitted_tile_count() -> u32 { return farol_view.tiles.count.x * farol_view.tiles.count.y; }

// Allocates `count` cells and returns the index of the first, which may be past the capacity.
fn reserve_cells(count: u32) -> u32 { return fitted_tile_count() + atomicAdd(&cursors.cells, count); }

// Threads take tiles in blocks of 8 by 8, so that neighbouring threads diverge little. The tile may be off screen.
fn tile_of_item(item: u32) -> vec2u {
  let block = item / 64u;
  let across = farol_view.tiles.blocks_across;
  return 8u * vec2u(block % across, block / across) + vec2u(item % 8u, item / 8u % 8u);
}
