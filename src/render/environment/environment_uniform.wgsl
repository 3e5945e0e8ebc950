// Shared with C++.
struct Environment {
  // The same from every side.
  ambient_nits: f32,
  // What a texel of 1 in the environment map stands for.
  unit_nits: f32,
}
