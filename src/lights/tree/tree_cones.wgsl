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
  let within_plane = (gap <= dot(abs(normal), half_size)) & (along >= -dot(abs(cone.xyz), half_size));
  return select(within_plane, gap <= length(half_size), cosine <= 0.0);
}

// For the four children in half a node: whether their cone, from any of their tips, may touch the box.
fn farol_test_node_cones(half: u32, low: vec3f, high: vec3f) -> u32 {
  let first = farol_node_cones_first(farol_view.lights) + 4u * half;
  let cones = mat4x4f(farol_tree[first], farol_tree[first + 1u], farol_tree[first + 2u], farol_tree[first + 3u]);
  let every_way = transpose(cones)[3] >= vec4f(FAROL_EVERY_WAY.w);
  if (all(every_way)) { return 0xFu; }
  let at = half * FAROL_NODE_FIELDS;
  let lows = transpose(mat3x4f(farol_tree[at], farol_tree[at + 1u], farol_tree[at + 2u]));
  let highs = transpose(mat3x4f(farol_tree[at + 3u], farol_tree[at + 4u], farol_tree[at + 5u]));
  let spreads = highs - lows;
  return farol_bits(every_way | vec4(farol_touches_cone(low - highs[0], high - low + spreads[0], cones[0]),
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
