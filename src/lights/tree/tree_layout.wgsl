// The light tree is implicit: node n has the children 8n + 1 to 8n + 8, and leaf l holds the slots 8l to 8l + 7.
// A node stores, for each child, the box around the centres of its lights' bounding spheres and their largest squared
// radius: seven vec4f for its first four children, and seven for the rest.
// If there are spots, the nodes are followed by a cone for each node but the root, which bounds the directions of its
// lights' cones. Only spots without a range need it, and any other light widens it to FAROL_ALL_DIRECTIONS.

// Shared with C++.
const FAROL_BRANCHES = 8u;
// Shared with C++.
const FAROL_NODE_FIELDS = 7u;
// Where each field starts among the seven. A corner takes three vec4f: x, y and z of the four children.
const FAROL_NODE_LOW = 0u;
const FAROL_NODE_HIGH = 3u;
const FAROL_NODE_RADIUS_SQUARED = 6u;
// The cone that holds every direction.
const FAROL_ALL_DIRECTIONS = vec4f(0.0, 0.0, 1.0, 4.0);

// Where the nodes' cones start in the tree's buffer, in vec4f.
fn farol_node_cones_first(light_layout: FarolLightLayout) -> u32 {
  return (light_layout.first_leaf - 1u + light_layout.slot_count / FAROL_BRANCHES) / 4u * FAROL_NODE_FIELDS;
}
