// A light as the host supplies it, with the layout of farol::Light.
// Shared with C++.
struct FarolLightRecord {
  position: vec3f,
  range: f32,
  intensity: vec3f,
  user_data: u32,
  // The direction in which it shines. For a spot, its length is the outer angle in radians.
  axis: vec3f,
  // From the low bits: the layer mask (16), the kind (2), the ratio of inner to outer angle (13), and no shadow (1).
  bits: u32,
}

const FAROL_UNLIMITED_RANGE = 1e18;
const FAROL_POINT = 0u;
const FAROL_SPOT = 1u;
const FAROL_DIRECTIONAL = 2u;
const FAROL_INNER_STEPS = 8191.0;

// `candela` is linear RGB.
fn farol_point_light(position: vec3f, candela: vec3f, range: f32) -> FarolLightRecord {
  return FarolLightRecord(position, range, candela, 0u, vec3f(), 0xFFFFu);
}

// The angles are in radians from the axis.
fn farol_spot_light(position: vec3f, direction: vec3f, candela: vec3f, range: f32, inner_angle: f32,
                    outer_angle: f32) -> FarolLightRecord {
  let inner = u32(round(saturate(inner_angle / max(outer_angle, 1e-9)) * FAROL_INNER_STEPS));
  let bits = 0xFFFFu | (FAROL_SPOT << 16u) | (inner << 18u);
  return FarolLightRecord(position, range, candela, 0u, normalize(direction) * outer_angle, bits);
}
