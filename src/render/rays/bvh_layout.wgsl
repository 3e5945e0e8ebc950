// The scene's bounding volume hierarchy (BVH) is one buffer of 64-byte blocks. A top level over the objects ends in
// instances, which lead into the meshes' own trees, which end in quads. Block 0 is a node whose only child is the root.

// Shared with C++.
const BVH_BLOCK_VECTORS = 4u;

// A link is a block's index, with one of these flags unless it is a node. 0 is no link.
// Shared with C++.
const BVH_QUAD_LINK = 2147483648u;
// Shared with C++.
const BVH_INSTANCE_LINK = 1073741824u;
// Shared with C++.
const BVH_LINK_BLOCK = 268435455u;

// The most levels of nodes in the top level and in a mesh's tree. They bound the stack of a traversal.
// Shared with C++.
const BVH_TOP_LEVELS = 14u;
// Shared with C++.
const BVH_MESH_LEVELS = 18u;

// The boxes of four children, as one byte for each coordinate, from `origin` (0) to `origin + extent` (255).
// Shared with C++.
struct BvhNode {
  origin: vec3f,
  extent_x: f32,
  lows: vec3u,
  extent_y: f32,
  highs: vec3u,
  extent_z: f32,
  links: vec4u,
}

// A node's box is grown by these shares of its longest side and of its coordinates, and each child's by this share of
// a step, so that rounding cannot make a ray miss a box that it grazes. node_packing.cpp has the same values.
const BVH_SIDE_MARGIN = 2e-6;
const BVH_COORDINATE_MARGIN = 3e-7;
const BVH_STEP_MARGIN = 0.01;

// The triangles 0, 1, 2 and 0, 2, 3, in the mesh's space.
// Shared with C++.
struct BvhQuad {
  xs: vec4f,
  ys: vec4f,
  zs: vec4f,
  // The size of the connected part of the mesh that it belongs to, at rest.
  shell_size: vec3f,
  // The low byte is the sine of the angle between the triangles and their vertices' normals, from 0 to 255.
  bits: u32,
}

// Shared with C++.
const BVH_NEARLY_CLOSED_SHELL = 256u;
// Shared with C++.
const BVH_CLOSED_SHELL = 512u;
// Shared with C++.
const BVH_INWARD_SHELL = 1024u;

// An object, or a part of a large one.
// Shared with C++.
struct BvhInstance {
  // The rows of the matrix that takes directions from world space to the mesh's. The w's are the object's position.
  rows: mat3x4f,
  root_link: u32,
  // The low 16 are its layers.
  bits: u32,
  // The block of its `BvhMask`, or 0.
  mask: u32,
  // A quad's texture coordinates for that mask are at this vector plus the quad's block times the vectors per quad: its
  // four u's, its four v's and, with BVH_VERTEX_ALPHA, its four alphas.
  mask_corners: u32,
}

// Shared with C++.
const BVH_VERTEX_ALPHA = 65536u;
// Shared with C++.
const BVH_GLOWS = 131072u;
// Its emission has no texture.
// Shared with C++.
const BVH_GLOWS_EVENLY = 262144u;
// It is unlit, or black and emissive.
// Shared with C++.
const BVH_TAKES_NO_LIGHT = 524288u;

// An alpha mask. Its image has a byte for each texel, row by row.
// Shared with C++.
struct BvhMask {
  image_u_from_uv: vec3f,
  alpha_factor: f32,
  image_v_from_uv: vec3f,
  cutoff: f32,
  size: vec2u,
  // The values of farol::Wrap.
  wrap: vec2u,
  // 0 without an image.
  first_vector: u32,
  is_nearest: u32,
}

// Where the last vector of a block is, which holds the members after the first three vectors.
const BVH_TAIL = 3u;
