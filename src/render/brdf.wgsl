// The BRDF of glTF 2.0, appendix B: GGX, height-correlated Smith visibility and Schlick's Fresnel, over Lambert.
// This is the renderer's inner loop, so all that does not depend on the light is done before it or after it.

// Smoother than this, a lamp's highlight falls between pixels.
const LEAST_ROUGHNESS = 0.045;
const DIELECTRIC_REFLECTANCE = 0.04;

struct Brdf {
  // The normal is z, and the eye lies in the plane of x and z. Here the half vector's angle to the normal keeps its
  // precision, which a cosine near 1 would not.
  local_from_world: mat3x3f,
  eye_x: f32,
  eye_z: f32,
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
  let normal = surface.normal;
  let cosine = dot(normal, toward_eye);
  // Looking along the normal, any other axis will do.
  let aside = cross(normal, toward_eye);
  let any_aside = select(vec3f(0.0, normal.z, -normal.y), vec3f(normal.y, -normal.x, 0.0), abs(normal.x) > 0.5);
  let y = direction_of(select(aside, any_aside, dot(aside, aside) < 1e-8));
  let x = cross(y, normal);
  let roughness = max(surface.roughness, LEAST_ROUGHNESS);
  let alpha = roughness * roughness;

  brdf.local_from_world = transpose(mat3x3f(x, y, normal));
  brdf.eye_x = dot(x, toward_eye);
  // A smoothed or mapped normal may face away from the eye.
  brdf.eye_z = max(abs(cosine), 1e-4);
  brdf.alpha_squared = alpha * alpha;
  brdf.eye_masking = sqrt(mix(brdf.eye_z * brdf.eye_z, 1.0, brdf.alpha_squared));
}

fn add_light(light: FarolLight) {
  let toward_light = brdf.local_from_world * light.direction;
  if (toward_light.z <= 0.0) { return; }
  let lux = light.attenuation * toward_light.z;

  // The half vector, not normalised.
  let half_x = toward_light.x + brdf.eye_x;
  let half_z = toward_light.z + brdf.eye_z;
  let across_squared = half_x * half_x + toward_light.y * toward_light.y;
  let length_squared = across_squared + half_z * half_z;
  let spread = across_squared + brdf.alpha_squared * (half_z * half_z);
  let light_masking = sqrt(toward_light.z * toward_light.z * (1.0 - brdf.alpha_squared) + brdf.alpha_squared);
  let masking = toward_light.z * brdf.eye_masking + brdf.eye_z * light_masking;
  let lobe = length_squared * length_squared / (spread * spread * masking);

  let slant = 1.0 - 0.5 * sqrt(length_squared);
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

// The luminance towards the eye, of the lights that were added and of uniform light from every side.
fn end_brdf(surface: Surface, ambient_nits: f32) -> vec3f {
  let diffuse_color = surface.base_color * (1.0 - surface.metallic) * (1.0 - DIELECTRIC_REFLECTANCE);
  let reflectance = mix(vec3f(DIELECTRIC_REFLECTANCE), surface.base_color, surface.metallic);
  let direct = diffuse_color * brdf.diffuse + 0.5 * brdf.alpha_squared * (reflectance * brdf.facing + brdf.grazing);
  return direct / PI + (diffuse_color + reflectance) * ambient_nits * surface.occlusion;
}
