// Tone mappers, from exposed linear sRGB to linear sRGB between 0 and 1.

// Khronos PBR Neutral: colours are kept as they are up to a knee.
fn neutral(exposed: vec3f) -> vec3f {
  const FRESNEL = 0.04;
  const KNEE = 0.8 - FRESNEL;
  const DESATURATION = 0.15;
  let least = min(min(min(exposed.r, exposed.g), exposed.b), 2.0 * FRESNEL);
  let color = exposed - (least - least * least / (4.0 * FRESNEL));
  let peak = max(max(color.r, color.g), color.b);
  if (peak <= KNEE) { return color; }
  let compressed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  return mix(vec3f(compressed), color * (compressed / peak), 1.0 / (DESATURATION * (peak - compressed) + 1.0));
}

// Sobotka's AgX, with Wrensch's polynomial for its curve.
fn agx(exposed: vec3f) -> vec3f {
  const INSET = mat3x3f(0.842479, 0.0423282, 0.0423757, 0.0784336, 0.878469, 0.0784336, 0.0792237, 0.0791661, 0.879143);
  const OUTSET = mat3x3f(1.196879, -0.0528969, -0.0529716, -0.0980209, 1.151903, -0.0980435, -0.0990297, -0.0989612,
                         1.151074);
  const LEAST_STOP = -12.47393;
  const STOPS = 16.5;
  let x = saturate((log2(max(INSET * exposed, vec3f(1e-10))) - LEAST_STOP) / STOPS);
  let curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
  return pow(max(OUTSET * curve, vec3f(1e-10)), vec3f(2.2));
}

// Hill's fit of the ACES reference and output transforms.
fn aces(exposed: vec3f) -> vec3f {
  const INPUT = mat3x3f(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
  const OUTPUT = mat3x3f(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
  let v = INPUT * exposed / 0.6;
  return OUTPUT * ((v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081));
}

override TONE_MAPPER = TONE_NEUTRAL;

fn tone_map(exposed: vec3f) -> vec3f {
  if (TONE_MAPPER == TONE_NEUTRAL) { return neutral(exposed); }
  if (TONE_MAPPER == TONE_AGX) { return saturate(agx(exposed)); }
  if (TONE_MAPPER == TONE_ACES) { return saturate(aces(exposed)); }
  return saturate(exposed);
}

fn encode_srgb(linear: vec3f) -> vec3f {
  return select(1.055 * pow(max(linear, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear,
                linear <= vec3f(0.0031308));
}

fn decode_srgb(encoded: vec3f) -> vec3f {
  return select(pow((max(encoded, vec3f()) + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
}
