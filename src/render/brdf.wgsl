// The BRDF of glTF 2.0, appendix B: GGX, height-correlated Smith visibility and Schlick's Fresnel, over Lambert.
// This is the renderer's inner loop, so all that does not depend on the light is done before it or after it.

// Smoother than this, a lamp's highlight falls between pixels.
const LEAST_ROUGHNESS = 0.045;
const DIELECTRIC_REFLECTANCE = 0.04;

struct Brdf {
  normal: vec3f,
  // The direction to the eye, split along the normal and across it.
  eye_along: f32,
  eye_across: vec3f,
  twice_eye: vec3f,
  alpha_squared: f32,
  eye_masking: f32,
  // Sums over the lights. With F the Fresnel term's fifth power, they are weighted by 1 - F, by the specular lobe
  // times 1 - F, and by the lobe times F. A dielectric folds the third into the second.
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
  brdf.twice_eye = 2.0 * (brdf.eye_across + brdf.eye_along * surface.normal);
  brdf.alpha_squared = alpha * alpha;
  brdf.eye_masking = sqrt(mix(brdf.eye_along * brdf.eye_along, 1.0, brdf.alpha_squared));
}

fn add_light(light: FarolLight) {
  let height = dot(brdf.normal, light.to_light);
  if (height <= 0.0) { return; }
  let cosine = height * light.inverse_distance;
  let lux = light.attenuation * cosine;

  // The half vector, not normalised.
  let along = cosine + brdf.eye_along;
  var length_squared: f32;
  var spread: f32;
  if (ROUGH) {
    length_squared = dot(brdf.twice_eye, light.to_light) * light.inverse_distance + 2.0;
    spread = max(length_squared - (1.0 - brdf.alpha_squared) * (along * along), 1e-6);
  } else {
    // In a narrow highlight that difference would be all rounding.
    let across = light.direction + brdf.eye_across - cosine * brdf.normal;
    let across_squared = dot(across, across);
    length_squared = across_squared + along * along;
    spread = across_squared + brdf.alpha_squared * (along * along);
  }
  let light_masking = sqrt(cosine * cosine * (1.0 - brdf.alpha_squared) + brdf.alpha_squared);
  let masking = cosine * brdf.eye_masking + brdf.eye_along * light_masking;
  let lobe = length_squared * length_squared / (spread * spread * masking);

  let slant = 1.0 - 0.5 * sqrt(abs(length_squared));
  let grazing = (slant * slant) * (slant * slant) * (slant * lux);
  let facing = lux - grazing;
  brdf.diffuse += light.intensity * facing;
  if (HAS_METAL) {
    brdf.facing += light.intensity * (lobe * facing);
    brdf.grazing += light.intensity * (lobe * grazing);
  } else {
    brdf.grazing += light.intensity * (lobe * (DIELECTRIC_REFLECTANCE * facing + grazing));
  }
}

// The luminance towards the eye, of the lights that were added.
fn end_brdf(surface: Surface) -> vec3f {
  let diffuse_color = surface.base_color * (1.0 - surface.metallic) * (1.0 - DIELECTRIC_REFLECTANCE);
  let reflectance = mix(vec3f(DIELECTRIC_REFLECTANCE), surface.base_color, surface.metallic);
  let direct = diffuse_color * brdf.diffuse + 0.5 * brdf.alpha_squared * (reflectance * brdf.facing + brdf.grazing);
  return direct / PI;
}
