// Harada, McKee and Yang, "Forward+: Bringing Deferred Lighting to the Next Level" (2012). One workgroup for each tile
// tests every light against the tile's frustum. The table's layout is in tiled_layout.wgsl.

const THREADS = TILE_PX * TILE_PX;

// The bits of reversed depths, which sort in the same order as the floats.
var<workgroup> nearest_bits: atomic<u32>;
var<workgroup> farthest_bits: atomic<u32>;
var<workgroup> shows_sky: atomic<u32>;
var<workgroup> thread_offsets: array<u32, THREADS>;
var<workgroup> shared_list: FarolList;

struct Frustum {
  // Each column is a side plane, whose normal points inwards.
  sides: mat4x4f,
  near: f32,
  far: f32,
}

fn tile_sides(tile: vec2u) -> mat4x4f {
  let rows = transpose(farol_view.pixel_from_view);
  let low = vec2f(tile * TILE_PX) - 0.05;
  let high = vec2f((tile + 1u) * TILE_PX) + 0.05;
  var sides = mat4x4f(rows[0] - low.x * rows[3], high.x * rows[3] - rows[0], rows[1] - low.y * rows[3],
                      high.y * rows[3] - rows[1]);
  for (var i = 0; i < 4; i++) { sides[i] /= length(sides[i].xyz); }
  return sides;
}

fn touches(frustum: Frustum, slot: u32) -> bool {
  let sphere = view_spheres[slot];
  return sphere.z + sphere.w >= frustum.near && sphere.z - sphere.w <= frustum.far &&
         all(vec4f(sphere.xyz, 1.0) * frustum.sides >= vec4f(-sphere.w));
}

fn note_depths(pixel: vec2u) {
  if (any(pixel >= vec2u(farol_view.viewport_size))) { return; }
  for (var i = 0u; i < SAMPLES; i++) {
    let depth = load_depth(pixel, i);
    if (depth > 0.0) {
      atomicMax(&nearest_bits, bitcast<u32>(depth));
      atomicMin(&farthest_bits, bitcast<u32>(depth));
    } else {
      atomicStore(&shows_sky, 1u);
    }
  }
}

// The range of view depths that two values of the depth buffer can stand for anywhere in a tile.
fn depth_range(tile: vec2u, nearest: f32, farthest: f32) -> vec2f {
  var range = vec2f(FAROL_NOWHERE, -FAROL_NOWHERE);
  for (var corner = 0u; corner < 4u; corner++) {
    let pixel = vec2f((tile + vec2u(corner & 1u, corner >> 1u)) * TILE_PX);
    range.x = min(range.x, depth_of(farol_unproject(pixel, nearest * (1.0 + 1e-5) + farol_view.depth_step)));
    let beyond = max(farthest * (1.0 - 1e-5) - farol_view.depth_step, 1e-15);
    range.y = max(range.y, depth_of(farol_unproject(pixel, beyond)));
  }
  return range + vec2f(-1.0, 1.0) * farol_rounding_at(farol_view.eye);
}

// Each thread counts its share of the lights and then writes it at a prefix sum. Unlike atomic appends, that gives a
// list the same order in every frame.
fn make_list(word: u32, frustum: Frustum, thread: u32) {
  let lights = farol_view.lights;
  let end_slot = select(0u, lights.slot_count, frustum.near <= frustum.far);
  var count = 0u;
  for (var slot = lights.always_count + thread; slot < end_slot; slot += THREADS) {
    count += u32(touches(frustum, slot));
  }
  thread_offsets[thread] = count;
  workgroupBarrier();

  if (thread == 0u) {
    var total = 0u;
    for (var i = 0u; i < THREADS; i++) {
      let share = thread_offsets[i];
      thread_offsets[i] = total;
      total += share;
    }
    shared_list = reserve(total);
    farol_lists[word] = bitcast<u32>(frustum.near);
    farol_lists[word + FAROL_SPAN_FAR] = bitcast<u32>(frustum.far);
    store_list(word + FAROL_SPAN_LIST, shared_list);
  }
  workgroupBarrier();

  var at = shared_list.first + thread_offsets[thread];
  let end = select(at, at + count, shared_list.found);
  for (var slot = lights.always_count + thread; slot < end_slot && at < end; slot += THREADS) {
    if (touches(frustum, slot)) {
      farol_lists[at] = slot;
      at++;
    }
  }
  workgroupBarrier();
}

@compute @workgroup_size(TILE_PX, TILE_PX)
fn assign_lights(@builtin(workgroup_id) tile: vec3u, @builtin(global_invocation_id) pixel: vec3u,
                 @builtin(local_invocation_index) thread: u32) {
  let word = FAROL_TILE_WORDS * (tile.y * farol_view.tiles.count.x + tile.x);
  let everything = Frustum(tile_sides(tile.xy), farol_view.slices.near_depth, FAROL_NOWHERE);
  if (farol_view.has_depth == 0u) {
    make_list(word, everything, thread);
    return;
  }

  // wgpu-native does not zero workgroup memory.
  if (thread == 0u) {
    atomicStore(&nearest_bits, 0u);
    atomicStore(&farthest_bits, bitcast<u32>(1.0f));
    atomicStore(&shows_sky, 0u);
  }
  workgroupBarrier();
  note_depths(pixel.xy);
  workgroupBarrier();
  var range = vec2f(FAROL_NOWHERE, -FAROL_NOWHERE);
  if (atomicLoad(&nearest_bits) != 0u) {
    range = depth_range(tile.xy, bitcast<f32>(atomicLoad(&nearest_bits)), bitcast<f32>(atomicLoad(&farthest_bits)));
  }
  make_list(word, Frustum(everything.sides, range.x, range.y), thread);
  if (farol_view.shades_off_depth != 0u) {
    let far = select(range.y, FAROL_NOWHERE, atomicLoad(&shows_sky) != 0u);
    make_list(word + FAROL_SPAN_WORDS, Frustum(everything.sides, everything.near, far), thread);
  }
}
