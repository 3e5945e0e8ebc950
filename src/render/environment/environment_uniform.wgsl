// Shared with C++.
struct Environment {
  // Uniform light from every direction.
  ambient_nits: f32,
  // The luminance that a texel of 1 in the environment map stands for.
  unit_nits: f32,
}
