// Fits cells to the surfaces in the depth buffer, with one thread for each tile.
//   1. Find the bounding box and the depth range of the tile's samples. If the range is short, that is the only cell.
//   2. Divide the range into 32 steps, note which hold samples, and cover those with up to four short groups of steps.
//   3. Find the bounding box of each group.

const GROUPS = 4u;
const DEPTH_STEPS = 32u;
// A cell is not split into depth ranges shorter than this fraction of a light's radius, or this many tile widths.
const MIN_DEPTH_IN_RADII = 0.2;
const MIN_DEPTH_IN_TILES = 1.5;
// Rasterisers snap vertices to 1/256 pixel. With MSAA a fragment is shaded at its centroid, which is not at a sample. A
// margin of 0.6 makes lists a tenth longer than 0.2 does, but is faster with many lights, since one fragment that
// misses its cell and walks the tree stalls its neighbours.
const MARGIN_PX = select(0.05, 0.6, SAMPLES > 1u);

// Four samples, which are loaded together: those of one pixel, or of four pixels in a row.
struct Quad {
  offsets: mat4x3f,
  // The view depth by which each sample is grouped; FAROL_NOWHERE if nothing was drawn.
  depths: vec4f,
}

// Whether a pixel's four samples lie on one plane, on which the depths along the two diagonals have equal sums. An edge
// that splits the samples two and two also gives equal sums, but then both diagonals are equally steep.
fn on_one_plane(stored: vec4f) -> bool {
  let diagonals = abs(stored.xy - stored.wz);
  let bend = abs(stored.x + stored.w - stored.y - stored.z);
  return all(stored > vec4f()) && bend < 0.25 * abs(diagonals.x - diagonals.y) &&
         abs(diagonals.x - diagonals.y) > 0.1 * (diagonals.x + diagonals.y);
}

// Returns a sample's offset from the eye and its stored depth. A tile at the viewport's edge repeats the last pixels.
fn load_sample(first_pixel: vec2u, i: u32) -> vec4f {
  let pixel = min(first_pixel + vec2u(i / SAMPLES, 0u), vec2u(farol_view.viewport_size) - 1u);
  let stored = load_depth(pixel, i % SAMPLES);
  return vec4f(farol_unproject(vec2f(pixel) + sample_position(i % SAMPLES), max(stored, 1e-15)), stored);
}

fn load_quad(corner: vec2u, quad: u32) -> Quad {
  let size_px = farol_view.tiles.size_px;
  let first = 4u * quad / SAMPLES;
  let first_pixel = corner + vec2u(first & (size_px - 1u), first >> firstTrailingBit(size_px));
  let samples = mat4x4f(load_sample(first_pixel, 0u), load_sample(first_pixel, 1u), load_sample(first_pixel, 2u),
                        load_sample(first_pixel, 3u));
  let stored = transpose(samples)[3];
  let offsets = mat4x3f(samples[0].xyz, samples[1].xyz, samples[2].xyz, samples[3].xyz);
  var depths = vec4f(depth_of(offsets[0]), depth_of(offsets[1]), depth_of(offsets[2]), depth_of(offsets[3]));
  // Samples on one plane go in the same group, so that its box holds the points between them.
  if (SAMPLES > 1u && on_one_plane(stored)) { depths = vec4f(dot(depths, vec4f(0.25))); }
  return Quad(offsets, select(vec4f(FAROL_NOWHERE), depths, stored > vec4f()));
}

// Grows a box to hold the chosen samples. This kernel has too few threads to hide the latency of branches and loops,
// and runs twice as fast without them.
fn including_those(box: Box, offsets: mat4x3f, chosen: vec4<bool>) -> Box {
  let axes = transpose(offsets);
  let lows = transpose(mat3x4f(select(vec4f(box.low.x), axes[0], chosen), select(vec4f(box.low.y), axes[1], chosen),
                               select(vec4f(box.low.z), axes[2], chosen)));
  let highs = transpose(mat3x4f(select(vec4f(box.high.x), axes[0], chosen), select(vec4f(box.high.y), axes[1], chosen),
                                select(vec4f(box.high.z), axes[2], chosen)));
  return Box(min(box.low, min(min(lows[0], lows[1]), min(lows[2], lows[3]))),
             max(box.high, max(max(highs[0], highs[1]), max(highs[2], highs[3]))));
}

// How far a fragment's own position may be from the one that its depth sample gives.
fn margin_at(pixel: vec2f, depth: f32) -> vec3f {
  let point = farol_ray_point(pixel, depth);
  let across = MARGIN_PX * (farol_ray_point(pixel + 1.0, depth) - point);
  let projected = farol_view.pixel_from_view * vec4f(point, 1.0);
  let stored = projected.z / projected.w;
  let along = farol_unproject(pixel, stored * (1.0 + 1e-6) + farol_view.depth_step) - farol_unproject(pixel, stored);
  return length(across) + abs(along);
}

// The radius of one of the smaller lights, since slots are sorted by size. For a narrow spot it is the cone's radius.
fn small_light_radius() -> f32 {
  let lights = farol_view.lights;
  let slot = lights.always_count + (lights.light_count - lights.always_count) / 8u;
  let sphere = farol_sphere(slot);
  if (sphere.w <= 0.0) { return 0.0; }
  let is_narrow = farol_color(slot).w != 0.0 && farol_cone_cosine(farol_cone(slot)) > 0.0;
  return farol_range(sphere) * select(1.0, farol_cone_sine(farol_cone(slot)), is_narrow);
}

// The first step of each of the groups that cover the occupied steps, or DEPTH_STEPS for a group that is not needed.
fn group_starts(occupied: u32, min_width: u32) -> vec4u {
  var starts = vec4u();
  for (var width = min_width; width < DEPTH_STEPS; width += (width + 1u) / 2u) {
    var uncovered = occupied;
    for (var group = 0u; group < GROUPS; group++) {
      starts[group] = min(firstTrailingBit(uncovered), DEPTH_STEPS);
      uncovered &= ~(((1u << width) - 1u) << (starts[group] % DEPTH_STEPS));
    }
    if (uncovered == 0u) { break; }
  }
  return starts;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn fit_cells(@builtin(global_invocation_id) thread: vec3u) {
  let tiles = farol_view.tiles;
  let tile = tile_of_item(item_index(thread));
  if (any(tile >= tiles.count)) { return; }
  let first_cell = tile.y * tiles.count.x + tile.x;
  let corner = tile * tiles.size_px;
  let centre = vec2f(corner + tiles.size_px / 2u);
  let quad_count = tiles.size_px * tiles.size_px * SAMPLES / 4u;

  var whole = EMPTY_BOX;
  var nearests = vec4f(FAROL_NOWHERE);
  var farthests = -nearests;
  for (var index = 0u; index < quad_count; index++) {
    let quad = load_quad(corner, index);
    let drawn = quad.depths != vec4f(FAROL_NOWHERE);
    whole = including_those(whole, quad.offsets, drawn);
    nearests = min(nearests, quad.depths);
    farthests = select(farthests, max(farthests, quad.depths), drawn);
  }
  let nearest = min(min(nearests.x, nearests.y), min(nearests.z, nearests.w));
  let farthest = max(max(farthests.x, farthests.y), max(farthests.z, farthests.w));
  if (nearest > farthest) {
    store_cell(first_cell, EMPTY_BOX, vec3f(), 0u);
    return;
  }
  let tile_width = distance(farol_ray_point(centre + vec2f(f32(tiles.size_px), 0.0), nearest),
                            farol_ray_point(centre, nearest));
  let min_depth = max(MIN_DEPTH_IN_TILES * tile_width,
                      min(MIN_DEPTH_IN_RADII * small_light_radius(), abs(nearest)));
  if (farthest - nearest <= 1.25 * min_depth) {
    store_cell(first_cell, whole, margin_at(centre, farthest), 0u);
    return;
  }

  let steps_per_depth = (f32(DEPTH_STEPS) - 0.01) / (farthest - nearest);
  var occupied = 0u;
  for (var index = 0u; index < quad_count; index++) {
    let depths = load_quad(corner, index).depths;
    let bits = select(vec4u(), vec4u(1u) << vec4u((depths - nearest) * steps_per_depth),
                      depths != vec4f(FAROL_NOWHERE));
    occupied |= bits.x | bits.y | bits.z | bits.w;
  }
  let starts = group_starts(occupied, u32(min_depth * steps_per_depth) + 1u);

  var boxes = array<Box, GROUPS>(EMPTY_BOX, EMPTY_BOX, EMPTY_BOX, EMPTY_BOX);
  for (var index = 0u; index < quad_count; index++) {
    let quad = load_quad(corner, index);
    let steps = select(vec4u(DEPTH_STEPS), vec4u((quad.depths - nearest) * steps_per_depth),
                       quad.depths != vec4f(FAROL_NOWHERE));
    // Constant indices keep the boxes in registers.
    boxes[0] = including_those(boxes[0], quad.offsets, steps < starts.yyyy);
    boxes[1] = including_those(boxes[1], quad.offsets, (steps >= starts.yyyy) & (steps < starts.zzzz));
    boxes[2] = including_those(boxes[2], quad.offsets, (steps >= starts.zzzz) & (steps < starts.wwww));
    boxes[3] = including_those(boxes[3], quad.offsets, (steps >= starts.wwww) & (steps < vec4u(DEPTH_STEPS)));
  }

  let further = dot(vec3u(starts.yzw < vec3u(DEPTH_STEPS)), vec3u(1u));
  let second_cell = reserve_cells(further);
  for (var group = 0u; group < GROUPS; group++) {
    if (group > further) { break; }
    let margin = margin_at(centre, depth_of(0.5 * (boxes[group].low + boxes[group].high)));
    store_cell(select(second_cell + group - 1u, first_cell, group == 0u), boxes[group], margin,
               select(0u, second_cell + group, group < further));
  }
}
