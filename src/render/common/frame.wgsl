// The view that is drawn. Positions named `offset` are in world space but from the eye, which keeps their precision
// far from the origin.
// Shared with C++.
struct Frame {
  clip_from_offset: mat4x4f,
  // From a point at `offset`, the eye lies towards xyz - w * offset.
  toward_eye: vec4f,
  eye: vec3f,
  // The picture takes up this much of the colour and depth textures, from their corner.
  size: vec2u,
}

// The colour texture holds luminance times `stored`. That times `remaining` goes into the tone mapper.
// Shared with C++.
struct Exposure {
  stored: f32,
  remaining: f32,
  // What an unlit colour is stored times. It is 0 until automatic exposure has been metered.
  unlit: f32,
}

// With automatic exposure, what the luminance of a typical surface is stored as.
const STORED_TYPICAL = 8.0;
// And what it is shown as.
const MIDDLE_GREY = 0.18;
// Just under the largest half float.
const BRIGHTEST_STORED = 60000.0;

const PI = 3.14159265;

fn luminance(color: vec3f) -> f32 { return dot(color, vec3f(0.2126, 0.7152, 0.0722)); }

// O'Neill's PCG output function, as a hash.
fn hash(value: u32) -> u32 {
  let state = value * 747796405u + 2891336453u;
  let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
  return (word >> 22u) ^ word;
}
