// The light tree is implicit: node n has the children 8n + 1 to 8n + 8, and leaf l holds the slots 8l to 8l + 7.
// A node stores, for each child, the box around the centres of its lights' bounding spheres and their largest squared
// radius: seven vec4f for its first four children, and seven for the rest.

const FAROL_BRANCHES = 8u;
const FAROL_NODE_FIELDS = 7u;
