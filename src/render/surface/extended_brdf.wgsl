// The BRDF with glTF's material extensions. From the top: clear coat, sheen, and the base, whose specular lobe may be
// anisotropic and iridescent and whose diffuse light may give way to transmission. With none of them it equals
// brdf.wgsl.

// Below this the fit of the sheen's masking fails.
const LEAST_SHEEN_ROUGHNESS = 0.07;

// The terms that do not depend on the light, which are computed once for each fragment.
struct ExtendedBrdf {
  // The direction to the eye, in the tangent spaces of the base and of the clear coat.
  eye: vec3f,
  clearcoat_eye: vec3f,
  alphas: vec2f,
  base_color: vec3f,
  metallic: f32,
  dielectric_reflectance: vec3f,
  // A film's reflectance is taken at the eye's angle to the normal, for every light.
  dielectric_film: vec3f,
  metal_film: vec3f,
  // What is diffused, and transmitted, of the light that enters.
  diffused: vec3f,
  transmitted: vec3f,
  transmission_roughness: f32,
  sheen_alpha: f32,
  sheen_eye_shadow: f32,
  sheen_albedo: f32,
  // The share of light that is left for what lies below.
  under_sheen: f32,
  under_clearcoat: f32,
  // The luminance from the lights that have been added.
  sum: vec3f,
}

var<private> extended: ExtendedBrdf;

fn largest_of(color: vec3f) -> f32 { return max(max(color.r, color.g), color.b); }

fn alphas_of(roughness: f32) -> vec2f {
  return vec2f(max(roughness, LEAST_ROUGHNESS) * max(roughness, LEAST_ROUGHNESS));
}

// A smoothed or mapped normal may face away from the eye.
fn eye_in(axes: mat3x3f, toward_eye: vec3f) -> vec3f {
  let eye = toward_eye * axes;
  return vec3f(eye.xy, clamp(abs(eye.z), 1e-4, 1.0));
}

fn begin_extended_brdf(surface: Surface, toward_eye: vec3f) {
  extended.eye = eye_in(base_axes, toward_eye);
  extended.alphas = alphas_of(surface.roughness);
  if (has_anisotropy()) {
    extended.alphas.x = mix(extended.alphas.x, 1.0, extensions.anisotropy * extensions.anisotropy);
  }
  extended.base_color = surface.base_color;
  extended.metallic = surface.metallic;
  extended.dielectric_reflectance =
      saturate(reflectance_between(vec3f(1.0), extensions.ior) * extensions.specular_color) * extensions.specular;
  extended.diffused = surface.base_color * (1.0 - surface.metallic);
  extended.under_sheen = 1.0;
  extended.under_clearcoat = 1.0;
  if (has_iridescence()) {
    extended.dielectric_film =
        film_reflectance(extensions.film_ior, extensions.film_nm, extended.dielectric_reflectance, extended.eye.z);
    extended.metal_film = film_reflectance(extensions.film_ior, extensions.film_nm, surface.base_color, extended.eye.z);
  }
  if (HAS_TRANSMISSION) {
    extended.transmitted =
        extended.diffused * extensions.transmission * exp(-extensions.absorbance * extensions.thickness);
    extended.diffused *= 1.0 - extensions.transmission;
    // With an index of refraction of 1 a rough surface bends no light, so it must not blur what is behind it.
    extended.transmission_roughness = surface.roughness * saturate(2.0 * abs(extensions.ior - 1.0));
  }
  if (has_sheen()) {
    let roughness = max(extensions.sheen_roughness, LEAST_SHEEN_ROUGHNESS);
    extended.sheen_alpha = roughness * roughness;
    extended.sheen_eye_shadow = sheen_shadow(extended.sheen_alpha, extended.eye.z);
    extended.sheen_albedo = min(lobe_albedos(extended.eye.z, roughness).z, 1.0);
    extended.under_sheen = 1.0 - largest_of(extensions.sheen_color) * extended.sheen_albedo;
  }
  if (has_clearcoat()) {
    extended.clearcoat_eye = eye_in(clearcoat_axes, toward_eye);
    extended.under_clearcoat = 1.0 - extensions.clearcoat * mix(DIELECTRIC_REFLECTANCE, 1.0,
                                                           schlick_weight(extended.clearcoat_eye.z));
  }
}

struct Split {
  reflected: vec3f,
  entering: f32,
}

// Splits light into what the base reflects and what enters it, given the dielectric's and the metal's reflectances
// without a thin film.
fn split_light(bare_dielectric: vec3f, bare_metal: vec3f) -> Split {
  let film = select(0.0, extensions.iridescence, HAS_IRIDESCENCE);
  let dielectric = mix(bare_dielectric, extended.dielectric_film, film);
  return Split(mix(dielectric, mix(bare_metal, extended.metal_film, film), extended.metallic),
               1.0 - largest_of(dielectric));
}

fn ggx_lobe(alphas: vec2f, eye: vec3f, light: vec3f) -> f32 {
  return ggx_density(alphas, normalize(eye + light)) * ggx_visibility(alphas, eye, light);
}

// The luminance towards the eye for each lux from a direction.
fn extended_response(direction: vec3f) -> vec3f {
  let given = direction * base_axes;
  // Light from behind passes through a thin wall as its mirror image would be reflected.
  let light = vec3f(given.xy, abs(given.z));
  var response = vec3f();
  if (given.z > 0.0 || (HAS_TRANSMISSION && given.z < 0.0)) {
    let facet = normalize(extended.eye + light);
    let grazing = schlick_weight(dot(extended.eye, facet));
    let split = split_light(mix(extended.dielectric_reflectance, vec3f(extensions.specular), grazing),
                            mix(extended.base_color, vec3f(1.0), grazing));
    if (HAS_TRANSMISSION && given.z < 0.0) {
      response = split.entering * extended.transmitted * ggx_lobe(alphas_of(extended.transmission_roughness),
                                                                 extended.eye, light);
    } else {
      response = split.reflected * ggx_lobe(extended.alphas, extended.eye, light) +
          split.entering * extended.diffused / PI;
    }
    response *= extended.under_sheen;
    if (has_sheen() && given.z > 0.0) {
      response +=
          extensions.sheen_color * sheen_lobe(extended.sheen_alpha, extended.eye, extended.sheen_eye_shadow, light);
    }
    response *= light.z * extended.under_clearcoat;
  }
  let on_clearcoat = direction * clearcoat_axes;
  if (has_clearcoat() && on_clearcoat.z > 0.0) {
    response += (1.0 - extended.under_clearcoat) * on_clearcoat.z *
                ggx_lobe(alphas_of(extensions.clearcoat_roughness), extended.clearcoat_eye, on_clearcoat);
  }
  return response;
}

fn add_extended_light(light: FarolLight) {
  extended.sum += light.intensity * light.attenuation * extended_response(light.direction);
}

// A stretched lobe mirrors roughly what a smooth cylinder would, with its axis across the stretch (McAuley 2015).
fn reflecting_normal(surface: Surface, toward_eye: vec3f) -> vec3f {
  if (!has_anisotropy()) { return surface.normal; }
  let on_cylinder = toward_eye - base_axes[1] * dot(base_axes[1], toward_eye);
  let isotropy = 1.0 - extensions.anisotropy * (1.0 - surface.roughness);
  return direction_of(mix(on_cylinder, surface.normal, (isotropy * isotropy) * (isotropy * isotropy)));
}

// The luminance towards the eye from the lights that were added, the environment, what lies behind and the emission.
fn end_extended_brdf(surface: Surface, offset: vec3f, toward_eye: vec3f) -> vec3f {
  var nits = extended.sum + surface.emissive * extended.under_clearcoat;
  if (!HAS_ENVIRONMENT && !HAS_TRANSMISSION) { return nits; }

  let albedos = lobe_albedos(extended.eye.z, surface.roughness);
  let split = split_light(specular_albedo(albedos, extended.dielectric_reflectance, extensions.specular),
                          specular_albedo(albedos, surface.base_color, 1.0));
  if (HAS_TRANSMISSION) {
    var inside = -toward_eye;
    if (is_volume) { inside = refract(-toward_eye, surface.normal, 1.0 / max(extensions.ior, 1.0)); }
    nits += extended.under_clearcoat * extended.under_sheen * split.entering * extended.transmitted *
            nits_behind(offset + extensions.thickness * inside, inside, extended.transmission_roughness);
  }
  if (!HAS_ENVIRONMENT) { return nits; }

  var around = extended.under_sheen * (split.entering * extended.diffused * environment_nits(surface.normal, 1.0) +
                                      split.reflected * reflected_nits(reflecting_normal(surface, toward_eye),
                                                                       toward_eye, surface.roughness));
  // Sheen scatters widely, and mostly backwards.
  if (has_sheen()) {
    around += extensions.sheen_color * extended.sheen_albedo * environment_nits(surface.normal + toward_eye, 1.0);
  }
  if (has_clearcoat()) {
    around = mix(reflected_nits(clearcoat_axes[2], toward_eye, extensions.clearcoat_roughness), around,
                 extended.under_clearcoat);
  }
  return nits + surface.occlusion * around;
}
