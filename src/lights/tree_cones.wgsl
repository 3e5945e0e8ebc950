// Culling by cones, of single spots and of the nodes whose lights are all spots without a range.

// Worth its cost to a box, which stands for many points.
override FAROL_TESTS_NODE_CONES = false;

// Whether a box, from a cone's tip, may reach into the cone: a plane that touches the cone where it is nearest the box
// must not part them.
fn farol_touches_cone(low: vec3f, size: vec3f, cone: vec4f) -> bool {
  let half_size = 0.5 * size;
  let from_tip = low + half_size;
  let along = dot(from_tip, cone.xyz);
  let radial = from_tip - along * cone.xyz;
  let cosine = farol_cone_cosine(cone);
  let normal = cosine * radial * inverseSqrt(max(dot(radial, radial), 1e-30)) - farol_cone_sine(cone) * cone.xyz;
  let gap = dot(normal, from_tip) - 1e-5 * farol_largest(abs(from_tip));
  // Past a right angle the cone is not on one side of any plane.
  if (cosine <= 0.0) { return gap <= length(half_size); }
  return gap <= dot(abs(normal), half_size) && along >= -dot(abs(cone.xyz), half_size);
}

// Those of a node's `touched` children whose cone, from anywhere among their tips, may touch the box.
fn farol_children_in_cones(node: u32, touched: u32, low: vec3f, high: vec3f) -> u32 {
  if (farol_view.lights.cones_first == 0u) { return touched; }
  let cones = farol_node_cones_first(farol_view.lights) + node * FAROL_BRANCHES;
  var kept = touched;
  for (var untested = touched; untested != 0u; untested &= untested - 1u) {
    let child = firstTrailingBit(untested);
    let cone = farol_tree[cones + child];
    if (cone.w >= FAROL_EVERY_WAY.w) { continue; }
    let at = (2u * node + child / 4u) * FAROL_NODE_FIELDS;
    let lane = child % 4u;
    let tips_low = vec3f(farol_tree[at][lane], farol_tree[at + 1u][lane], farol_tree[at + 2u][lane]);
    let tips_high = vec3f(farol_tree[at + 3u][lane], farol_tree[at + 4u][lane], farol_tree[at + 5u][lane]);
    if (!farol_touches_cone(low - tips_high, (high - low) + (tips_high - tips_low), cone)) { kept ^= 1u << child; }
  }
  return kept;
}
