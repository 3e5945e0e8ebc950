// Fits cells to the surfaces in the depth buffer, a thread for each tile.
//   1. Take the box and the range of depths of the tile's samples. If they are shallow, that is its one cell.
//   2. Note which of 32 steps of that range hold samples, and cover those by up to four short groups.
//   3. Take the box of each group.

const GROUPS = 4u;
const DEPTH_STEPS = 32u;
// A cell is not split below this share of a light's radius, or this many widths of its tile.
const LEAST_DEPTH_IN_RADII = 0.2;
const LEAST_DEPTH_IN_TILES = 1.5;
// Rasterisers snap vertices to 1/256 pixel. With MSAA a fragment is shaded at a centroid, which is no sample.
const MARGIN_PX = select(0.05, 0.2, SAMPLES > 1u);

struct PixelSamples {
  offsets: array<vec3f, SAMPLES>,
  // What each sample is grouped by; FAROL_NOWHERE if nothing was drawn.
  depths: array<f32, SAMPLES>,
}

fn load_samples(pixel: vec2u) -> PixelSamples {
  var samples: PixelSamples;
  var stored = vec4f();
  var mean_depth = 0.0;
  for (var i = 0u; i < SAMPLES; i++) {
    stored[i] = load_depth(pixel, i);
    samples.offsets[i] = farol_unproject(vec2f(pixel) + sample_position(i), max(stored[i], 1e-15));
    samples.depths[i] = select(FAROL_NOWHERE, depth_of(samples.offsets[i]), stored[i] > 0.0);
    mean_depth += samples.depths[i] / f32(SAMPLES);
  }
  // Samples of one plane stay together, so that the points between them are in their box.
  let bend = abs(stored.x + stored.w - stored.y - stored.z);
  let slope = abs(stored.x - stored.w) + abs(stored.y - stored.z);
  if (SAMPLES > 1u && all(stored > vec4f()) && bend <= 0.25 * slope) {
    for (var i = 0u; i < SAMPLES; i++) { samples.depths[i] = mean_depth; }
  }
  return samples;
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

// Slots are in order of size, so this is the radius of one of the smaller lights.
fn small_light_radius() -> f32 {
  let lights = farol_view.lights;
  return farol_range(farol_sphere(lights.always_count + (lights.light_count - lights.always_count) / 8u));
}

// The first step of each of the groups that cover the occupied steps, or DEPTH_STEPS for a group that is not needed.
fn group_starts(occupied: u32, least_width: u32) -> vec4u {
  var starts = vec4u();
  for (var width = least_width; width < DEPTH_STEPS; width += (width + 1u) / 2u) {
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
  let end = min(corner + tiles.size_px, vec2u(farol_view.viewport_size));
  let centre = 0.5 * vec2f(corner + end);

  var whole = EMPTY_BOX;
  var nearest = FAROL_NOWHERE;
  var farthest = -FAROL_NOWHERE;
  for (var y = corner.y; y < end.y; y++) {
    for (var x = corner.x; x < end.x; x++) {
      var samples = load_samples(vec2u(x, y));
      for (var i = 0u; i < SAMPLES; i++) {
        if (samples.depths[i] == FAROL_NOWHERE) { continue; }
        whole = including(whole, samples.offsets[i]);
        nearest = min(nearest, samples.depths[i]);
        farthest = max(farthest, samples.depths[i]);
      }
    }
  }
  if (nearest > farthest) {
    store_cell(first_cell, EMPTY_BOX, vec3f(), 0u);
    return;
  }
  let tile_width = distance(farol_ray_point(centre + vec2f(f32(tiles.size_px), 0.0), nearest), farol_ray_point(centre, nearest));
  let least_depth = max(LEAST_DEPTH_IN_TILES * tile_width, min(LEAST_DEPTH_IN_RADII * small_light_radius(), abs(nearest)));
  if (farthest - nearest <= 1.25 * least_depth) {
    store_cell(first_cell, whole, margin_at(centre, farthest), 0u);
    return;
  }

  let steps_per_depth = (f32(DEPTH_STEPS) - 0.01) / (farthest - nearest);
  var occupied = 0u;
  for (var y = corner.y; y < end.y; y++) {
    for (var x = corner.x; x < end.x; x++) {
      var samples = load_samples(vec2u(x, y));
      for (var i = 0u; i < SAMPLES; i++) {
        if (samples.depths[i] != FAROL_NOWHERE) { occupied |= 1u << u32((samples.depths[i] - nearest) * steps_per_depth); }
      }
    }
  }
  let starts = group_starts(occupied, u32(least_depth * steps_per_depth) + 1u);

  var boxes = array<Box, GROUPS>(EMPTY_BOX, EMPTY_BOX, EMPTY_BOX, EMPTY_BOX);
  for (var y = corner.y; y < end.y; y++) {
    for (var x = corner.x; x < end.x; x++) {
      var samples = load_samples(vec2u(x, y));
      for (var i = 0u; i < SAMPLES; i++) {
        if (samples.depths[i] == FAROL_NOWHERE) { continue; }
        // Constant indices keep the boxes in registers.
        let step = u32((samples.depths[i] - nearest) * steps_per_depth);
        if (step < starts.y) {
          boxes[0] = including(boxes[0], samples.offsets[i]);
        } else if (step < starts.z) {
          boxes[1] = including(boxes[1], samples.offsets[i]);
        } else if (step < starts.w) {
          boxes[2] = including(boxes[2], samples.offsets[i]);
        } else {
          boxes[3] = including(boxes[3], samples.offsets[i]);
        }
      }
    }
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
