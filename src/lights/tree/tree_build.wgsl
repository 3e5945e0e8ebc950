// Refits the light tree, and sorts the lights again when their order has become stale.
//   1. fit_leaves prepares the lights in their last order, and measures how much the leaves have grown since the sort.
//   2. decide asks for a sort if they have grown too much. A stale order costs only time, so most frames skip to 5.
//   3. make_keys and the radix sort run for each word of the key, and adopt_order keeps the result.
//   4. fit_leaves runs again, and records each leaf's size.
//   5. fit_nodes fits each level to the one below.

// Shared with C++.
struct TreeState {
  sort_wanted: u32,
  slot_count: u32,
  always_count: atomic<u32>,
  // One past the last slot whose light reaches everywhere. It equals always_count if those lights come first.
  always_end: atomic<u32>,
  // The sum of the leaves' relative growth in volume, in fixed point.
  total_growth: atomic<u32>,
  has_grown: atomic<u32>,
  order_is_valid: u32,
  // The number of levels above the leaves.
  levels: u32,
}

// A query hits a leaf in proportion to its volume. This much mean growth in volume costs about as much as a sort.
const TOLERATED_GROWTH = 0.4;
// The fixed-point scale of `state.total_growth`.
const GROWTH_STEPS = 16.0;
// The length assumed for spots without a range, to weigh the width of their cone against the spread of their positions.
const UNLIMITED_SPOT_METRES = 10.0;

struct Bound {
  low: vec3f,
  high: vec3f,
  radius_squared: f32,
  // An axis and a squared chord, as for a spot. w is negative if the bound is empty.
  cone: vec4f,
}

const EMPTY = Bound(vec3f(FAROL_NOWHERE), vec3f(-FAROL_NOWHERE), -1.0, vec4f(0.0, 0.0, 1.0, -1.0));

// Chords obey the triangle inequality, so two cones are merged as spheres around the tips of their unit axes.
fn merge_cones(a: vec4f, b: vec4f) -> vec4f {
  if (min(a.w, b.w) < 0.0 || max(a.w, b.w) >= FAROL_ALL_DIRECTIONS.w) { return select(a, b, b.w > a.w); }
  let chords = sqrt(vec2f(a.w, b.w));
  let between = mix(a.xyz, b.xyz, saturate(0.5 + 0.5 * (chords.y - chords.x) / max(distance(a.xyz, b.xyz), 1e-9)));
  if (dot(between, between) < 0.01) { return FAROL_ALL_DIRECTIONS; }
  let axis = normalize(between);
  let chord = max(distance(axis, a.xyz) + chords.x, distance(axis, b.xyz) + chords.y) + 1e-6;
  return vec4f(axis, min(chord * chord, FAROL_ALL_DIRECTIONS.w));
}

fn merge(a: Bound, b: Bound) -> Bound {
  return Bound(min(a.low, b.low), max(a.high, b.high), max(a.radius_squared, b.radius_squared),
               merge_cones(a.cone, b.cone));
}

// The index in `nodes` of the first field of a node's bound. Four siblings share each vec4f, so the node's other fields
// follow four floats apart.
fn bound_address(node: u32) -> u32 { return (node - 1u) / 4u * 4u * FAROL_NODE_FIELDS + (node - 1u) % 4u; }

fn cone_address(node: u32) -> u32 { return 4u * (farol_node_cones_first(lights) + node - 1u); }

fn field_address(bound_at: u32, field: u32) -> u32 { return bound_at + 4u * field; }

fn store_bound(node: u32, bound: Bound) {
  let at = bound_address(node);
  for (var axis = 0u; axis < 3u; axis++) {
    nodes[field_address(at, FAROL_NODE_LOW + axis)] = bound.low[axis];
    nodes[field_address(at, FAROL_NODE_HIGH + axis)] = bound.high[axis];
  }
  nodes[field_address(at, FAROL_NODE_RADIUS_SQUARED)] = bound.radius_squared;
  if (lights.cones_first == 0u) { return; }
  for (var i = 0u; i < 4u; i++) { nodes[cone_address(node) + i] = bound.cone[i]; }
}

fn load_corner(at: u32) -> vec3f { return vec3f(nodes[at], nodes[at + 4u], nodes[at + 8u]); }

fn load_bound(node: u32) -> Bound {
  let at = bound_address(node);
  var cone = FAROL_ALL_DIRECTIONS;
  if (lights.cones_first != 0u) {
    for (var i = 0u; i < 4u; i++) { cone[i] = nodes[cone_address(node) + i]; }
  }
  return Bound(load_corner(field_address(at, FAROL_NODE_LOW)), load_corner(field_address(at, FAROL_NODE_HIGH)),
               nodes[field_address(at, FAROL_NODE_RADIUS_SQUARED)], cone);
}

fn size_of(bound: Bound) -> f32 {
  if (bound.radius_squared < 0.0) { return 0.0; }
  let spread = dot(bound.high - bound.low, vec3f(1.0 / 3.0));
  if (bound.cone.w < FAROL_ALL_DIRECTIONS.w) { return spread + UNLIMITED_SPOT_METRES * sqrt(bound.cone.w); }
  return spread + 2.0 * sqrt(bound.radius_squared);
}

fn add_growth(size: f32, sorted_size: f32) {
  if (size <= 1.05 * sorted_size) { return; }
  let growth = size / max(sorted_size, size / 100.0);
  let steps = u32((growth * growth * growth - 1.0) * GROWTH_STEPS);
  // The sum may wrap around, but only after it has passed the limit.
  let limit = u32(f32(lights.slot_count / FAROL_BRANCHES) * TOLERATED_GROWTH * GROWTH_STEPS);
  if (atomicAdd(&state.total_growth, steps) + steps >= limit) { atomicStore(&state.has_grown, 1u); }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn fit_leaves(@builtin(global_invocation_id) thread: vec3u) {
  let leaf = item_index(thread);
  let after_sort = step == 1u;
  if (leaf * FAROL_BRANCHES >= lights.slot_count || (after_sort && state.sort_wanted == 0u)) { return; }

  var bound = EMPTY;
  for (var slot = leaf * FAROL_BRANCHES; slot < (leaf + 1u) * FAROL_BRANCHES; slot++) {
    let light = prepare_into(slot, select(slot, order[slot], after_sort || state.order_is_valid != 0u));
    if (reaches_everywhere(light)) {
      if (!after_sort) {
        atomicAdd(&state.always_count, 1u);
        atomicMax(&state.always_end, slot + 1u);
      }
    } else if (!is_dark(light)) {
      let sphere = farol_bounding_sphere(light);
      let cone = select(FAROL_ALL_DIRECTIONS, light.cone, light.sphere.w == 0.0);
      bound = merge(bound, Bound(sphere.xyz, sphere.xyz, sphere.w * sphere.w * FAROL_SLACK, cone));
    }
  }
  store_bound(lights.first_leaf + leaf, bound);

  let size = size_of(bound);
  if (after_sort) {
    sorted_leaf_sizes[leaf] = size;
  } else {
    add_growth(size, sorted_leaf_sizes[leaf]);
  }
}

@compute @workgroup_size(1)
fn decide() {
  let always_come_first = atomicLoad(&state.always_count) == atomicLoad(&state.always_end);
  state.sort_wanted = u32(state.order_is_valid == 0u || !always_come_first || atomicLoad(&state.has_grown) != 0u);
}

// The sort borrows the buffer of prepared lights as scratch space. Each vec4u holds two (key, index) pairs.
@compute @workgroup_size(WORKGROUP_SIZE)
fn make_keys(@builtin(global_invocation_id) thread: vec3u) {
  let element = item_index(thread);
  if (2u * element >= lights.slot_count || state.sort_wanted == 0u) { return; }
  var pairs = vec4u(0u, 2u * element, 0u, 2u * element + 1u);
  if (step == 1u) { pairs = prepared[element]; }
  for (var i = 0u; i < 4u; i += 2u) { pairs[i] = sort_key(prepare(load_record(pairs[i + 1u])))[step]; }
  prepared[element] = pairs;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn adopt_order(@builtin(global_invocation_id) thread: vec3u) {
  let element = item_index(thread);
  if (2u * element >= lights.slot_count || state.sort_wanted == 0u) { return; }
  order[2u * element] = prepared[element].y;
  order[2u * element + 1u] = prepared[element].w;
}

// `step` is the level's depth below the root.
@compute @workgroup_size(WORKGROUP_SIZE)
fn fit_nodes(@builtin(global_invocation_id) thread: vec3u) {
  let rank = item_index(thread);
  let last_in_use = (lights.slot_count - 1u) >> (3u * (state.levels + 1u - step));
  if (rank > (last_in_use | (FAROL_BRANCHES - 1u))) { return; }

  let node = ((1u << (3u * step)) - 1u) / (FAROL_BRANCHES - 1u) + rank;
  var bound = EMPTY;
  if (rank <= last_in_use) {
    for (var child = 1u; child <= FAROL_BRANCHES; child++) {
      bound = merge(bound, load_bound(FAROL_BRANCHES * node + child));
    }
  }
  store_bound(node, bound);
}
