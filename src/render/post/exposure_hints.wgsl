// What the CPU knows of how bright a view will be.
// Shared with C++.
struct ExposureHints {
  // The nearest and the farthest depth of what is in view.
  depth_range: vec2f,
  // The most that a surface in view shows with no light on it.
  glow_nits: f32,
  // The mean of the environment, with the ambient light.
  environment_nits: f32,
  // If not 0, what automatic exposure shows as white, unless most of the picture is brighter.
  white_nits: f32,
}
