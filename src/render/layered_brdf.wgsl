// The BRDF with glTF's material extensions. From the top: clear coat, sheen, and the base, whose specular lobe may be
// anisotropic and iridescent and whose diffuse light may give way to transmission. With none of them it equals
// brdf.wgsl.

// Below this the fit of the sheen's masking fails.
const LEAST_SHEEN_ROUGHNESS = 0.07;

// All that does not depend on the light.
struct LayeredBrdf {
  // In the base's tangent space, and the coat's.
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
  // Over the lights.
  sum: vec3f,
}

var<private> layered: LayeredBrdf;

fn largest_of(color: vec3f) -> f32 { return max(max(color.r, color.g), color.b); }

fn alphas_of(roughness: f32) -> vec2f {
  return vec2f(max(roughness, LEAST_ROUGHNESS) * max(roughness, LEAST_ROUGHNESS));
}

// A smoothed or mapped normal may face away from the eye.
fn eye_in(axes: mat3x3f, toward_eye: vec3f) -> vec3f {
  let eye = toward_eye * axes;
  return vec3f(eye.xy, clamp(abs(eye.z), 1e-4, 1.0));
}

fn begin_layered_brdf(surface: Surface, toward_eye: vec3f) {
  layered.eye = eye_in(base_axes, toward_eye);
  layered.alphas = alphas_of(surface.roughness);
  if (HAS_ANISOTROPY) { layered.alphas.x = mix(layered.alphas.x, 1.0, layers.anisotropy * layers.anisotropy); }
  layered.base_color = surface.base_color;
  layered.metallic = surface.metallic;
  layered.dielectric_reflectance = saturate(reflectance_between(vec3f(1.0), layers.ior) * layers.specular_color) *
      layers.specular;
  layered.diffused = surface.base_color * (1.0 - surface.metallic);
  layered.under_sheen = 1.0;
  layered.under_clearcoat = 1.0;
  if (HAS_IRIDESCENCE) {
    layered.dielectric_film = film_reflectance(layers.film_ior, layers.film_nm, layered.dielectric_reflectance,
                                               layered.eye.z);
    layered.metal_film = film_reflectance(layers.film_ior, layers.film_nm, surface.base_color, layered.eye.z);
  }
  if (HAS_TRANSMISSION) {
    layered.transmitted = layered.diffused * layers.transmission * exp(-layers.absorbance * layers.thickness);
    layered.diffused *= 1.0 - layers.transmission;
    // Facets bend no light where the index does not change.
    layered.transmission_roughness = surface.roughness * saturate(2.0 * abs(layers.ior - 1.0));
  }
  if (HAS_SHEEN) {
    let roughness = max(layers.sheen_roughness, LEAST_SHEEN_ROUGHNESS);
    layered.sheen_alpha = roughness * roughness;
    layered.sheen_eye_shadow = sheen_shadow(layered.sheen_alpha, layered.eye.z);
    layered.sheen_albedo = min(lobe_albedos(layered.eye.z, roughness).z, 1.0);
    layered.under_sheen = 1.0 - largest_of(layers.sheen_color) * layered.sheen_albedo;
  }
  if (HAS_CLEARCOAT) {
    layered.clearcoat_eye = eye_in(clearcoat_axes, toward_eye);
    layered.under_clearcoat = 1.0 - layers.clearcoat * mix(DIELECTRIC_REFLECTANCE, 1.0,
                                                           schlick_weight(layered.clearcoat_eye.z));
  }
}

struct Split {
  reflected: vec3f,
  entering: f32,
}

// From the reflectances that the base's two parts have without a film.
fn split_light(bare_dielectric: vec3f, bare_metal: vec3f) -> Split {
  let film = select(0.0, layers.iridescence, HAS_IRIDESCENCE);
  let dielectric = mix(bare_dielectric, layered.dielectric_film, film);
  return Split(mix(dielectric, mix(bare_metal, layered.metal_film, film), layered.metallic),
               1.0 - largest_of(dielectric));
}

fn ggx_lobe(alphas: vec2f, eye: vec3f, light: vec3f) -> f32 {
  return ggx_density(alphas, normalize(eye + light)) * ggx_visibility(alphas, eye, light);
}

// The luminance towards the eye for each lux from a direction.
fn layered_response(direction: vec3f) -> vec3f {
  let given = direction * base_axes;
  // Light from behind passes through a thin wall as its mirror image would be reflected.
  let light = vec3f(given.xy, abs(given.z));
  var response = vec3f();
  if (given.z > 0.0 || (HAS_TRANSMISSION && given.z < 0.0)) {
    let facet = normalize(layered.eye + light);
    let grazing = schlick_weight(dot(layered.eye, facet));
    let split = split_light(mix(layered.dielectric_reflectance, vec3f(layers.specular), grazing),
                            mix(layered.base_color, vec3f(1.0), grazing));
    if (HAS_TRANSMISSION && given.z < 0.0) {
      response = split.entering * layered.transmitted * ggx_lobe(alphas_of(layered.transmission_roughness),
                                                                 layered.eye, light);
    } else {
      response = split.reflected * ggx_lobe(layered.alphas, layered.eye, light) +
          split.entering * layered.diffused / PI;
    }
    response *= layered.under_sheen;
    if (HAS_SHEEN && given.z > 0.0) {
      response += layers.sheen_color * sheen_lobe(layered.sheen_alpha, layered.eye, layered.sheen_eye_shadow, light);
    }
    response *= light.z * layered.under_clearcoat;
  }
  let on_clearcoat = direction * clearcoat_axes;
  if (HAS_CLEARCOAT && on_clearcoat.z > 0.0) {
    response += (1.0 - layered.under_clearcoat) * on_clearcoat.z *
                ggx_lobe(alphas_of(layers.clearcoat_roughness), layered.clearcoat_eye, on_clearcoat);
  }
  return response;
}

fn add_layered_light(light: FarolLight) {
  layered.sum += light.intensity * light.attenuation * layered_response(light.direction);
}

// A stretched lobe mirrors roughly what a smooth cylinder would, with its axis across the stretch (McAuley 2015).
fn reflecting_normal(surface: Surface, toward_eye: vec3f) -> vec3f {
  if (!HAS_ANISOTROPY) { return surface.normal; }
  let on_cylinder = toward_eye - base_axes[1] * dot(base_axes[1], toward_eye);
  let isotropy = 1.0 - layers.anisotropy * (1.0 - surface.roughness);
  return direction_of(mix(on_cylinder, surface.normal, (isotropy * isotropy) * (isotropy * isotropy)));
}

// The luminance towards the eye, of the lights that were added, the surroundings, what lies behind and the emission.
fn end_layered_brdf(surface: Surface, offset: vec3f, toward_eye: vec3f) -> vec3f {
  var nits = layered.sum + surface.emissive * layered.under_clearcoat;
  if (!HAS_SURROUNDINGS && !HAS_TRANSMISSION) { return nits; }

  let albedos = lobe_albedos(layered.eye.z, surface.roughness);
  let split = split_light(specular_albedo(albedos, layered.dielectric_reflectance, layers.specular),
                          specular_albedo(albedos, surface.base_color, 1.0));
  if (HAS_TRANSMISSION) {
    var inside = -toward_eye;
    if (HAS_VOLUME) { inside = refract(-toward_eye, surface.normal, 1.0 / max(layers.ior, 1.0)); }
    nits += layered.under_clearcoat * layered.under_sheen * split.entering * layered.transmitted *
            nits_behind(offset + layers.thickness * inside, inside, layered.transmission_roughness);
  }
  if (!HAS_SURROUNDINGS) { return nits; }

  var around = layered.under_sheen * (split.entering * layered.diffused * surrounding_nits(surface.normal, 1.0) +
                                      split.reflected * reflected_nits(reflecting_normal(surface, toward_eye),
                                                                       toward_eye, surface.roughness));
  // Sheen scatters widely, and mostly backwards.
  if (HAS_SHEEN) {
    around += layers.sheen_color * layered.sheen_albedo * surrounding_nits(surface.normal + toward_eye, 1.0);
  }
  if (HAS_CLEARCOAT) {
    around = mix(reflected_nits(clearcoat_axes[2], toward_eye, layers.clearcoat_roughness), around,
                 layered.under_clearcoat);
  }
  return nits + surface.occlusion * around;
}
