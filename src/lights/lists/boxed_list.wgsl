// A list with the box for which it is complete, in eight words at the start of the list buffer.
// Shared with C++.
struct FarolCell {
  low: vec3f,
  first: u32,
  high: vec3f,
  // Holds the list's length.
  last_word: u32,
}

// Shared with C++.
const FAROL_CELL_WORDS = 8u;

fn farol_load_corner(at: u32) -> vec3f {
  return bitcast<vec3f>(vec3u(farol_lists[at], farol_lists[at + 1u], farol_lists[at + 2u]));
}

fn farol_load_cell(cell: u32) -> FarolCell {
  let at = cell * FAROL_CELL_WORDS;
  return FarolCell(farol_load_corner(at), farol_lists[at + 3u], farol_load_corner(at + 4u), farol_lists[at + 7u]);
}

fn farol_holds(cell: FarolCell, position: vec3f) -> bool {
  return all((position >= cell.low) & (position <= cell.high));
}
