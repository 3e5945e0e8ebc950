// Each mip level of the environment's cube map is prefiltered for one roughness. At a roughness of 1 the filter is the
// cosine lobe, so the last level also serves for diffuse light.

const ROUGHNESS_POWER = 1.5;

fn roughness_of_level(level: u32) -> f32 { return pow(f32(level) / f32(ENVIRONMENT_LEVELS - 1u), ROUGHNESS_POWER); }

fn level_of_roughness(roughness: f32) -> f32 {
  return f32(ENVIRONMENT_LEVELS - 1u) * pow(max(roughness, 1e-9), 1.0 / ROUGHNESS_POWER);
}
