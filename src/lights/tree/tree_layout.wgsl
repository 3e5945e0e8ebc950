// The light tree is implicit: node n has the children 8n + 1 to 8n + 8, and leaf l holds the slots 8l to 8l + 7.
// A node stores, for each child, the box around the centres of its lights' bounding spheres and their largest squared
// radius: seven vec4f for its first four children, and seven for the rest.
// If there are spots, a cone for each node but the root follows, which holds the directions of its lights' cones. Only
// spots without a range need it, and any other light makes it FAROL_EVERY_WAY.

// Shared with C++.
const FAROL_BRANCHES = 8u;
// Shared with C++.
const FAROL_NODE_FIELDS = 7u;
const FAROL_EVERY_WAY = vec4f(0.0, 0.0, 1.0, 4.0);

// In vec4f.
fn farol_node_cones_first(light_layout: FarolLightLayout) -> u32 {
  return (light_layout.first_leaf - 1u + light_layout.slot_count / FAROL_BRANCHES) / 4u * FAROL_NODE_FIELDS;
}
