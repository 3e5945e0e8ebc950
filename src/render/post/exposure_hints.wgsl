// What the kernels of automatic exposure share. They run in this order: the estimate, the taps and the meter.

// What the CPU knows of how bright a view will be.
// Shared with C++.
struct ExposureHints {
  // The nearest and the farthest depth of what is in view.
  depth_range: vec2f,
  // The strongest emission in view.
  glow_nits: f32,
  // The mean of the environment, with the ambient light, or 0 if nothing in view shows it.
  environment_nits: f32,
  // 0 if there are no lights, or nothing in view shows their light.
  shows_lights: u32,
  // Whether unlit colours count as cd/m², as they do in linear output.
  unlit_is_luminance: u32,
}

// What the lights make of a white surface, by the estimate's few probes.
// Shared with C++.
struct LightEstimate {
  typical_nits: f32,
  brightest_nits: f32,
}

// Shared with C++.
const TAPS_ACROSS = 64u;

// Each tap takes its own way through the light tree, and threads that run together wait for each other.
// Shared with C++.
const TAPS_PER_WORKGROUP = 4u;

// One pixel of the frame, and where its light comes from. Luminances are as stored in the colour texture.
// Shared with C++.
struct ExposureTap {
  // As if the pixel were covered.
  shown: f32,
  // What the lights would make of a white surface there.
  white: f32,
  // The part of `shown` that is taken for emission.
  glow: f32,
  // The pixel's alpha, or 0 if it is black.
  coverage: f32,
}
