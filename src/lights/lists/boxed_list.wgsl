// A cell is a light list and the box for which that list is complete. The cells are at the start of the list buffer.
// Shared with C++.
struct FarolCell {
  low: vec3f,
  first: u32,
  high: vec3f,
  // The list's length. The clustered strategy also packs a link here: see cell_layout.wgsl.
  last_word: u32,
}

// Shared with C++.
const FAROL_CELL_WORDS = 8u;

// The offsets of a cell's other members from `low`, in words.
const FAROL_CELL_FIRST = 3u;
const FAROL_CELL_HIGH = 4u;
const FAROL_CELL_LAST_WORD = 7u;

fn farol_load_corner(at: u32) -> vec3f {
  return bitcast<vec3f>(vec3u(farol_lists[at], farol_lists[at + 1u], farol_lists[at + 2u]));
}

// Loading a cell as two vectors is no faster.
fn farol_load_cell(cell: u32) -> FarolCell {
  let at = cell * FAROL_CELL_WORDS;
  return FarolCell(farol_load_corner(at), farol_lists[at + FAROL_CELL_FIRST], farol_load_corner(at + FAROL_CELL_HIGH),
                   farol_lists[at + FAROL_CELL_LAST_WORD]);
}

fn farol_holds(cell: FarolCell, position: vec3f) -> bool {
  return all((position >= cell.low) & (position <= cell.high));
}
