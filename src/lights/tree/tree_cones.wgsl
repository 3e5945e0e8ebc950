// Culling by cones, of single spots and of the nodes whose lights are all spots without a range.

// Testing the nodes' cones pays off for a cell's box, which serves many points, but not for a single point.
override FAROL_TESTS_NODE_CONES = false;

// Whether a box may intersect a cone. `low` is relative to the cone's apex. The test tries one separating plane: the
// one tangent to the cone on the side that faces the box.
fn farol_touches_cone(low: vec3f, size: vec3f, cone: vec4f) -> bool {
  let half_size = 0.5 * size;
  let from_tip = low + half_size;
  let along = dot(from_tip, cone.xyz);
  let radial = from_tip - along * cone.xyz;
  let cosine = farol_cone_cosine(cone);
  let normal = cosine * radial * inverseSqrt(max(dot(radial, radial), 1e-30)) - farol_cone_sine(cone) * cone.xyz;
  let gap = dot(normal, from_tip) - 1e-5 * farol_largest(abs(from_tip));
  // A cone wider than a hemisphere is not convex, so it is tested against the box's bounding sphere.
  let within_plane = (gap <= dot(abs(normal), half_size)) & (along >= -dot(abs(cone.xyz), half_size));
  return select(within_plane, gap <= length(half_size), cosine <= 0.0);
}

// A bit for each of the four children in one half of a node: whether its cone, with the apex anywhere in the child's
// box, may touch the query's box.
fn farol_test_node_cones(half: u32, low: vec3f, high: vec3f) -> u32 {
  let first = farol_node_cones_first(farol_view.lights) + 4u * half;
  let cones = mat4x4f(farol_tree[first], farol_tree[first + 1u], farol_tree[first + 2u], farol_tree[first + 3u]);
  let unbounded = transpose(cones)[3] >= vec4f(FAROL_ALL_DIRECTIONS.w);
  if (all(unbounded)) { return 0xFu; }
  let low_at = half * FAROL_NODE_FIELDS + FAROL_NODE_LOW;
  let high_at = half * FAROL_NODE_FIELDS + FAROL_NODE_HIGH;
  let lows = transpose(mat3x4f(farol_tree[low_at], farol_tree[low_at + 1u], farol_tree[low_at + 2u]));
  let highs = transpose(mat3x4f(farol_tree[high_at], farol_tree[high_at + 1u], farol_tree[high_at + 2u]));
  let spreads = highs - lows;
  return farol_bits(unbounded | vec4(farol_touches_cone(low - highs[0], high - low + spreads[0], cones[0]),
                                     farol_touches_cone(low - highs[1], high - low + spreads[1], cones[1]),
                                     farol_touches_cone(low - highs[2], high - low + spreads[2], cones[2]),
                                     farol_touches_cone(low - highs[3], high - low + spreads[3], cones[3])));
}

// Those of a node's `touched` children whose cone may touch the box.
fn farol_children_in_cones(node: u32, touched: u32, low: vec3f, high: vec3f) -> u32 {
  if (farol_view.lights.cones_first == 0u) { return touched; }
  var in_cones = 0u;
  for (var half = 0u; half < 2u; half++) {
    if (extractBits(touched, 4u * half, 4u) == 0u) { continue; }
    in_cones |= farol_test_node_cones(2u * node + half, low, high) << (4u * half);
  }
  return touched & in_cones;
}
