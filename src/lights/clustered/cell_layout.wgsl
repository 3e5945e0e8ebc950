// The clustered strategy has two kinds of tile: fitted tiles, whose cells bound the points in the depth buffer, and
// sliced tiles, whose cells are slices of the frustum.
// A cell's last word holds its list's length in the low bits, and above them the index of the tile's next cell, or 0.
// The first cell of a fitted tile has the tile's index. All other cells are allocated with an atomic counter.
// A sliced tile has two words for every 32 slices: a mask of the slices that have a cell, and the first cell's index.

const FAROL_LENGTH_MASK = (1u << FAROL_LENGTH_BITS) - 1u;

// Locates a point's slice: the index of its mask among those of all sliced tiles, and its bit in that mask.
fn farol_slice_bit(position: vec3f, pixel: vec2f) -> vec2u {
  let slice = farol_slice_at(farol_view_position(position).z);
  let tile = farol_tile_index(farol_view.sliced_tiles, pixel);
  return vec2u(tile * (farol_view.slices.count / 32u) + slice / 32u, 1u << (slice % 32u));
}
