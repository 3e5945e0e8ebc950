// The view in the form that every strategy uses. It has three coordinate spaces:
//   offset  world space, relative to the eye.
//   view    the offset, rotated so that z is the depth: the distance along the line of sight.
//   pixel   from the viewport's top left corner; z is the reversed depth buffer's value.

// Shared with C++.
struct FarolTiles {
  per_pixel: vec2f,
  count: vec2u,
  // Where the tiles' table starts in the list buffer.
  first_word: u32,
  size_px: u32,
  // For square tiles only: the number of 8 by 8 blocks of tiles in a row.
  blocks_across: u32,
  unused: u32,
}

// Shared with C++.
struct FarolSlices {
  scale: f32,
  bias: f32,
  depth_offset: f32,
  linear: u32,
  count: u32,
  near_depth: f32,
  far_depth: f32,
  // Whether only the slices that farol_mark asked for have cells.
  marked: u32,
}

// Shared with C++, after lights/store/light_layout.wgsl.
struct FarolView {
  lights: FarolLightLayout,
  pixel_from_view: mat4x4f,
  offset_from_pixel: mat4x4f,
  view_from_offset: mat3x3f,
  // The ray through a pixel is at view.xy = (pixel, 1) * (ray_origin + depth * ray_slope).
  ray_origin: mat2x3f,
  ray_slope: mat2x3f,
  eye: vec3f,
  // The depth buffer's quantisation step, in addition to float rounding.
  depth_step: f32,
  viewport_origin: vec2f,
  viewport_size: vec2f,
  tiles: FarolTiles,
  sliced_tiles: FarolTiles,
  slices: FarolSlices,
  // The pool of light lists, in words of the list buffer.
  pool_first: u32,
  pool_size: u32,
  longest_list: u32,
  cell_capacity: u32,
  depth_is_reversed: u32,
  has_depth: u32,
  shades_off_depth: u32,
  unused: u32,
}

// A range of the list buffer, each word of which is a light's slot.
struct FarolList {
  first: u32,
  end: u32,
  // If false, the point has no list and must search for its lights.
  found: bool,
}

// Flags for `FarolPoint.surfaces`: whether the point may be in the depth buffer, and whether it may not be. They select
// the lists to try.
const FAROL_ON_DEPTH = 1u;
const FAROL_OFF_DEPTH = 2u;

struct FarolPoint {
  position: vec3f,
  // From the viewport's corner.
  pixel: vec2f,
  surfaces: u32,
  // For the `object` strategy.
  instance: u32,
}

fn farol_view_position(position: vec3f) -> vec3f { return farol_view.view_from_offset * (position - farol_view.eye); }

fn farol_ray_point(pixel: vec2f, depth: f32) -> vec3f {
  let at = vec3f(pixel, 1.0);
  return vec3f(at * farol_view.ray_origin + depth * (at * farol_view.ray_slope), depth);
}

fn farol_unproject(pixel: vec2f, reversed_depth: f32) -> vec3f {
  let offset = farol_view.offset_from_pixel * vec4f(pixel, reversed_depth, 1.0);
  return offset.xyz / offset.w;
}

fn farol_in_viewport(pixel: vec2f) -> bool { return all(pixel >= vec2f()) && all(pixel <= farol_view.viewport_size); }

// The row-major index of the tile nearest to a pixel.
fn farol_tile_index(tiles: FarolTiles, pixel: vec2f) -> u32 {
  let tile = min(vec2u(pixel * tiles.per_pixel), tiles.count - 1u);
  return tile.y * tiles.count.x + tile.x;
}

// The index of the slice nearest to a depth.
fn farol_slice_at(depth: f32) -> u32 {
  let slices = farol_view.slices;
  let along = select(log2(max(depth + slices.depth_offset, 1e-30)), depth, slices.linear != 0u);
  return min(u32(max(along * slices.scale + slices.bias, 0.0)), slices.count - 1u);
}

fn farol_slice_start(slice: u32) -> f32 {
  let slices = farol_view.slices;
  let along = (f32(slice) - slices.bias) / slices.scale;
  if (slice == 0u) { return slices.near_depth; }
  if (slices.linear != 0u) { return along; }
  return exp2(along) - slices.depth_offset;
}

fn farol_sphere(slot: u32) -> vec4f { return bitcast<vec4f>(farol_lights[2u * slot]); }
fn farol_color(slot: u32) -> vec4f { return bitcast<vec4f>(farol_lights[2u * slot + 1u]); }
// Only if the lights have layers or identities.
fn farol_light_bits(slot: u32) -> u32 { return farol_lights[farol_view.lights.extras_first + slot].x; }
fn farol_cone(slot: u32) -> vec4f { return bitcast<vec4f>(farol_lights[farol_view.lights.cones_first + slot]); }
