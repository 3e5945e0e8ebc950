// The BRDF of glTF 2.0, appendix B: GGX, height-correlated Smith visibility and Schlick's Fresnel, over Lambert.
// This is the renderer's inner loop, so everything that does not depend on the light is done before or after it.

// On a smoother surface, a punctual light's highlight would fall between pixels.
const LEAST_ROUGHNESS = 0.045;
const DIELECTRIC_REFLECTANCE = 0.04;

struct Brdf {
  normal: vec3f,
  // The direction to the eye, split into its components along the normal and perpendicular to it.
  eye_along: f32,
  eye_across: vec3f,
  half_eye: vec3f,
  alpha_squared: f32,
  // Half of k, where k = sqrt(1 - alpha²).
  half_k: f32,
  // The denominator of Smith's visibility is 2 * k * eye_along * (cosine * masking.x + sqrt(cosine² + masking.y)).
  masking: vec2f,
  // Sums over the lights. With F = (1 - v·h)^5 from Schlick's Fresnel term, they are weighted by 1 - F, by the specular
  // lobe times 1 - F, and by the lobe times F. Without metal, the second is folded into the third.
  diffuse: vec3f,
  facing: vec3f,
  grazing: vec3f,
}

var<private> brdf: Brdf;

fn begin_brdf(surface: Surface, toward_eye: vec3f) {
  let cosine = dot(surface.normal, toward_eye);
  let roughness = max(surface.roughness, LEAST_ROUGHNESS);
  let alpha = roughness * roughness;
  brdf.normal = surface.normal;
  // A smoothed or mapped normal may face away from the eye.
  brdf.eye_along = max(abs(cosine), 1e-4);
  brdf.eye_across = toward_eye - cosine * surface.normal;
  brdf.half_eye = 0.5 * (brdf.eye_across + brdf.eye_along * surface.normal);
  // Kept below 1, so that k is never 0.
  brdf.alpha_squared = min(alpha * alpha, 0.9999);
  let over_k = inverseSqrt(1.0 - brdf.alpha_squared);
  brdf.half_k = 0.5 * (1.0 - brdf.alpha_squared) * over_k;
  let slack = brdf.alpha_squared * (over_k * over_k);
  brdf.masking = vec2f(sqrt(brdf.eye_along * brdf.eye_along + slack) / brdf.eye_along, slack);
}

// The light must be in front of the surface.
fn add_light(light: FarolLight) {
  let cosine = dot(brdf.normal, light.to_light) * light.inverse_distance;
  let lux = light.attenuation * cosine;

  // `length_squared` belongs to the mean of the directions to the light and the eye: the half vector before it is
  // normalised. `spread` is GGX's (n·h)² (alpha² - 1) + 1, times `length_squared`.
  var length_squared: f32;
  var spread: f32;
  if (ROUGH) {
    length_squared = dot(brdf.half_eye, light.to_light) * light.inverse_distance + 0.5;
    let along = brdf.half_k * cosine + brdf.half_k * brdf.eye_along;
    spread = length_squared - along * along;
  } else {
    // In a narrow highlight, the subtraction above would lose all its precision.
    let across = light.direction + brdf.eye_across - cosine * brdf.normal;
    let across_squared = 0.25 * dot(across, across);
    let along = 0.5 * cosine + 0.5 * brdf.eye_along;
    length_squared = across_squared + along * along;
    spread = across_squared + brdf.alpha_squared * (along * along);
  }
  let masking = cosine * brdf.masking.x + sqrt(cosine * cosine + brdf.masking.y);
  let lobe = length_squared * length_squared / ((spread * spread + select(0.0, 1e-13, ROUGH)) * masking);

  let slant = 1.0 - sqrt(abs(length_squared));
  let facing = lux - (slant * slant) * (slant * slant) * (slant * lux);
  brdf.diffuse += light.intensity * facing;
  if (HAS_METAL) {
    brdf.facing += light.intensity * (lobe * facing);
    brdf.grazing += light.intensity * (lobe * (lux - facing));
  } else {
    brdf.grazing += light.intensity * (lobe * (lux - (1.0 - DIELECTRIC_REFLECTANCE) * facing));
  }
}

// The luminance towards the eye from the lights that were added.
fn end_brdf(surface: Surface) -> vec3f {
  let diffuse_color = surface.base_color * (1.0 - surface.metallic) * (1.0 - DIELECTRIC_REFLECTANCE);
  let reflectance = mix(vec3f(DIELECTRIC_REFLECTANCE), surface.base_color, surface.metallic);
  let lobe_scale = 0.25 * brdf.alpha_squared / (brdf.half_k * brdf.eye_along);
  return (diffuse_color * brdf.diffuse + lobe_scale * (reflectance * brdf.facing + brdf.grazing)) / PI;
}
