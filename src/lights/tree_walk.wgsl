// The one query: the leaves of the light tree that may hold a light which touches a box.

const FAROL_NO_LEAF = 0xFFFFFFFFu;

struct FarolWalk {
  node: u32,
  // A byte for each level, the current one lowest, with a bit for each child that is still to be visited.
  pending: vec2u,
}

// Starts above the root, at the number whose last child wraps around to 0.
fn farol_start_walk() -> FarolWalk { return FarolWalk(0x1FFFFFFFu, vec2u(0x80u, 0u)); }

fn farol_gaps(lows: vec4f, highs: vec4f, low: f32, high: f32) -> vec4f {
  return max(max(lows - high, low - highs), vec4f());
}

fn farol_touched_children(node: u32, low: vec3f, high: vec3f) -> u32 {
  var touched = 0u;
  for (var part = 0u; part < 2u; part++) {
    let at = (2u * node + part) * FAROL_NODE_FIELDS;
    let x = farol_gaps(farol_tree[at], farol_tree[at + 3u], low.x, high.x);
    let y = farol_gaps(farol_tree[at + 1u], farol_tree[at + 4u], low.y, high.y);
    let z = farol_gaps(farol_tree[at + 2u], farol_tree[at + 5u], low.z, high.z);
    let bits = select(vec4u(), vec4u(1u, 2u, 4u, 8u), x * x + y * y + z * z <= farol_tree[at + 6u]);
    touched |= (bits.x | bits.y | bits.z | bits.w) << (4u * part);
  }
  return touched;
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
    pending = vec2u((pending.x << 8u) | farol_touched_children(child, low, high), (pending.y << 8u) | (pending.x >> 24u));
  }
  *walk = FarolWalk(node, pending);
  return leaf;
}
