// Helpers for the kernels that build light lists.

// Shared with C++.
struct ListCursors {
  pool: atomic<u32>,
  cells: atomic<u32>,
  // Filled in only when statistics are read.
  visible_lights: u32,
  visible_casting_lights: u32,
}

// Allocates a list from the pool. The result is not `found` if it does not fit. The cursor keeps counting when the pool
// is full, so it ends at the total demand; `longest_list` keeps it from wrapping around.
fn reserve(count: u32) -> FarolList {
  if (count == 0u) { return FarolList(0u, 0u, true); }
  if (count > farol_view.longest_list) { return FarolList(); }
  let offset = atomicAdd(&cursors.pool, count);
  if (offset + count > farol_view.pool_size) { return FarolList(); }
  return FarolList(farol_view.pool_first + offset, farol_view.pool_first + offset + count, true);
}

struct Box {
  low: vec3f,
  high: vec3f,
}

const EMPTY_BOX = Box(vec3f(FAROL_NOWHERE), vec3f(-FAROL_NOWHERE));

fn including(box: Box, point: vec3f) -> Box { return Box(min(box.low, point), max(box.high, point)); }

fn squared_distance(box: Box, point: vec3f) -> f32 {
  let gap = point - clamp(point, box.low, box.high);
  return dot(gap, gap);
}

// One of the eight corners of a tile's slice, in view space.
fn slice_corner(tiles: FarolTiles, tile: vec2u, slice: u32, corner: u32) -> vec3f {
  let pixel = vec2f(tile + vec2u(corner & 1u, (corner >> 1u) & 1u)) / tiles.per_pixel;
  return farol_ray_point(pixel, farol_slice_start(slice + (corner >> 2u)));
}
