// Where pixels list their blended fragments.
struct TangleLayout {
  origin: vec2u,
  band_size: vec2u,
  first_fragment_word: u32,
  fragment_capacity: u32,
}

// Positions named `offset` are in world space but from the eye, which keeps their precision far from the origin.
struct Frame {
  clip_from_offset: mat4x4f,
  // From a point at `offset`, the eye lies towards xyz - w * offset.
  toward_eye: vec4f,
  eye: vec3f,
  ambient_nits: f32,
  // The picture takes up this much of the colour and depth textures, from their corner.
  size: vec2u,
  target_origin: vec2u,
  bloom: f32,
  bloom_levels: u32,
  // The most that a surface in view shows with no light on it.
  glow_nits: f32,
  // Of the texture of level 0.
  bloom_width: u32,
  // Of what is in view.
  depth_range: vec2f,
  // What a texel of 1 in the environment stands for.
  environment_unit_nits: f32,
  // The mean of the environment, and the ambient light.
  surrounding_nits: f32,
  // If not 0, what automatic exposure shows as white, unless most of the picture is brighter.
  white_nits: f32,
  // In the shadow maps' coordinates; 0 without shadows.
  shadow_texel: f32,
  one_shadow_tap: u32,
  @align(16) tangle: TangleLayout,
}

// The colour texture holds luminance times `stored`. That times `remaining` goes into the tone mapper.
struct Exposure {
  stored: f32,
  remaining: f32,
}

// With automatic exposure, what the luminance of a typical surface is stored as.
const STORED_TYPICAL = 8.0;
// And what it is shown as.
const MIDDLE_GREY = 0.18;
// Just under the largest half float.
const BRIGHTEST_STORED = 60000.0;

@group(0) @binding(0) var<uniform> frame: Frame;

override SHOW = SHOW_SHADED;

const PI = 3.14159265;

fn luminance(color: vec3f) -> f32 { return dot(color, vec3f(0.2126, 0.7152, 0.0722)); }

// O'Neill's PCG output function, as a hash.
fn hash(value: u32) -> u32 {
  let state = value * 747796405u + 2891336453u;
  let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
  return (word >> 22u) ^ word;
}
