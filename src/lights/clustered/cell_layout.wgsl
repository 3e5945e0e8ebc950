// In the clustered strategy, a cell's last word holds its list's length and, above that, the number of the tile's next
// cell, or 0.
// The first cell of each fitted tile has the tile's number. All others are handed out by a cursor.
// A sliced tile has, for each 32 slices, a word with a bit for each that has a cell, and the first such cell's number.

const FAROL_LENGTH_MASK = (1u << FAROL_LENGTH_BITS) - 1u;

// The number of the word that has a point's slice, among those of all sliced tiles, and the slice's bit in it.
fn farol_slice_bit(position: vec3f, pixel: vec2f) -> vec2u {
  let slice = farol_slice_at(farol_view_position(position).z);
  let tile = farol_tile_index(farol_view.sliced_tiles, pixel);
  return vec2u(tile * (farol_view.slices.count / 32u) + slice / 32u, 1u << (slice % 32u));
}
