// A light as the host gives it: farol::Light.
// Shared with C++.
struct FarolLightRecord {
  position: vec3f,
  range: f32,
  intensity: vec3f,
  user_data: u32,
  // The way it shines. A spot's has the length of its outer angle.
  axis: vec3f,
  // From the low bits: 16 of layer mask, 2 of kind, 13 of inner over outer angle, 1 for casting no shadow.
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
