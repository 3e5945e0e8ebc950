// The light tree's only query: a depth-first walk over the leaves that may hold a light which touches a box.

const FAROL_NO_LEAF = 0xFFFFFFFFu;

struct FarolWalk {
  node: u32,
  // The stack: a byte for each level, the current one lowest, with a bit for each child that is still to be visited.
  pending: vec2u,
}

// Starts at an imaginary parent of the root: the node whose last child, 8n + 8, wraps around to 0.
fn farol_start_walk() -> FarolWalk { return FarolWalk(0x1FFFFFFFu, vec2u(0x80u, 0u)); }

// The squared distances from one box to four others. Each column of `lows` and `highs` holds one axis of all four.
fn farol_squared_gaps(lows: mat3x4f, highs: mat3x4f, low: vec3f, high: vec3f) -> vec4f {
  let x = max(max(lows[0] - high.x, low.x - highs[0]), vec4f());
  let y = max(max(lows[1] - high.y, low.y - highs[1]), vec4f());
  let z = max(max(lows[2] - high.z, low.z - highs[2]), vec4f());
  return x * x + y * y + z * z;
}

fn farol_bits(flags: vec4<bool>) -> u32 {
  let bits = select(vec4u(), vec4u(1u, 2u, 4u, 8u), flags);
  return bits.x | bits.y | bits.z | bits.w;
}

fn farol_test_children(at: u32, low: vec3f, high: vec3f) -> u32 {
  let low_at = at + FAROL_NODE_LOW;
  let high_at = at + FAROL_NODE_HIGH;
  let lows = mat3x4f(farol_tree[low_at], farol_tree[low_at + 1u], farol_tree[low_at + 2u]);
  let highs = mat3x4f(farol_tree[high_at], farol_tree[high_at + 1u], farol_tree[high_at + 2u]);
  return farol_bits(farol_squared_gaps(lows, highs, low, high) <= farol_tree[at + FAROL_NODE_RADIUS_SQUARED]);
}

fn farol_test_spheres(slot: u32, low: vec3f, high: vec3f) -> u32 {
  let spheres = transpose(mat4x4f(farol_sphere(slot), farol_sphere(slot + 1u), farol_sphere(slot + 2u),
                                  farol_sphere(slot + 3u)));
  let centres = mat3x4f(spheres[0], spheres[1], spheres[2]);
  return farol_bits(farol_squared_gaps(centres, centres, low, high) * spheres[3] < vec4f(FAROL_SLACK));
}

// A walk is bound by memory latency, so this function and the next are unrolled to issue all their loads at once.
fn farol_touched_children(node: u32, low: vec3f, high: vec3f) -> u32 {
  let at = 2u * node * FAROL_NODE_FIELDS;
  let touched = farol_test_children(at, low, high) | (farol_test_children(at + FAROL_NODE_FIELDS, low, high) << 4u);
  if (FAROL_TESTS_NODE_CONES) { return farol_children_in_cones(node, touched, low, high); }
  return touched;
}

// A bit for each of a leaf's lights whose range touches the box, except those that every point visits anyway.
fn farol_lights_in_range(leaf: u32, low: vec3f, high: vec3f) -> u32 {
  let slot = leaf * FAROL_BRANCHES;
  let skipped = clamp(farol_view.lights.always_count, slot, slot + FAROL_BRANCHES) - slot;
  return (farol_test_spheres(slot, low, high) | (farol_test_spheres(slot + 4u, low, high) << 4u)) & (0xFFu << skipped);
}

fn farol_next_leaf(walk: ptr<function, FarolWalk>, low: vec3f, high: vec3f) -> u32 {
  var node = (*walk).node;
  var pending = (*walk).pending;
  var leaf = FAROL_NO_LEAF;
  while ((pending.x | pending.y) != 0u) {
    if ((pending.x & 0xFFu) == 0u) {
      pending = vec2u((pending.x >> 8u) | (pending.y << 24u), pending.y >> 8u);
      node = (node - 1u) / FAROL_BRANCHES;
      continue;
    }
    let child = FAROL_BRANCHES * node + 1u + firstTrailingBit(pending.x);
    pending.x &= pending.x - 1u;
    if (child >= farol_view.lights.first_leaf) {
      leaf = child - farol_view.lights.first_leaf;
      break;
    }
    node = child;
    pending = vec2u((pending.x << 8u) | farol_touched_children(child, low, high),
                    (pending.y << 8u) | (pending.x >> 24u));
  }
  *walk = FarolWalk(node, pending);
  return leaf;
}
