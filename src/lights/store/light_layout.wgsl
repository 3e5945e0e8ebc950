// The layout of the prepared lights in their buffer of vec4u, by slot:
//   2 * slot             The position, and 1 / range², which is 0 without a range. A directional light has the unit
//                        vector towards it, and a negative number too small to attenuate it.
//   2 * slot + 1         The intensity, and the slope of a spot's falloff over the squared chord; 0 if not a spot.
//   cones_first + slot   A spot's unit axis, and the squared chord of its outer angle.
//   extras_first + slot  The layer mask with FAROL_NO_SHADOW, the index and the user data.
// A section that no light needs is absent, and its offset is 0. The chord of an angle is the distance between two unit
// vectors at that angle.
// Shared with C++.
struct FarolLightLayout {
  // The lights in this many first slots cannot be culled. Every point visits them, and no list or tree holds them.
  always_count: u32,
  slot_count: u32,
  cones_first: u32,
  extras_first: u32,
  // The node index of the tree's first leaf; 0 if there is no tree.
  first_leaf: u32,
  set_count: u32,
  light_count: u32,
  directional: u32,
}

struct FarolPrepared {
  sphere: vec4f,
  color: vec4f,
  cone: vec4f,
}

const FAROL_NO_SHADOW = 0x80000000u;
// Culling tests allow for rounding by this factor on squared distances.
const FAROL_SLACK = 1.0001;
// A vacant slot holds a light at this coordinate, with a range of 1.
const FAROL_NOWHERE = 1e18;

fn farol_cone_cosine(cone: vec4f) -> f32 { return 1.0 - 0.5 * cone.w; }
fn farol_cone_sine(cone: vec4f) -> f32 { return sqrt(max(cone.w * (1.0 - 0.25 * cone.w), 0.0)); }

fn farol_range(sphere: vec4f) -> f32 { return inverseSqrt(max(sphere.w, 1e-36)); }

fn farol_largest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }

// A bound on float rounding at a position: a few ULPs of its largest coordinate.
fn farol_rounding_at(position: vec3f) -> f32 { return 4e-7 * farol_largest(abs(position)); }

// The centre and radius of a sphere around all that a light reaches.
fn farol_bounding_sphere(light: FarolPrepared) -> vec4f {
  let range = farol_range(light.sphere);
  let cosine = farol_cone_cosine(light.cone);
  if (light.color.w == 0.0 || light.sphere.w == 0.0 || cosine <= 0.0) { return vec4f(light.sphere.xyz, range); }
  // A narrow cone's sphere passes through its apex, and a wide cone's is centred on its base.
  let narrow = cosine > 0.7071;
  let along = range * select(cosine, 0.5 / cosine, narrow);
  let radius = select(range * farol_cone_sine(light.cone), along, narrow);
  return vec4f(light.sphere.xyz + along * light.cone.xyz, radius + farol_rounding_at(light.sphere.xyz));
}
