// Image-based and ambient light, by the split-sum approximation of Karis, "Real Shading in Unreal Engine 4" (2013).

// Whether there is any such light, and whether it includes an environment map.
override HAS_ENVIRONMENT = false;
override HAS_ENVIRONMENT_MAP = false;

// The mean luminance in a lobe around a direction.
fn environment_nits(direction: vec3f, roughness: f32) -> vec3f {
  if (!HAS_ENVIRONMENT_MAP) { return vec3f(environment.ambient_nits); }
  let texel = textureSampleLevel(environment_map, trilinear, direction, level_of_roughness(roughness));
  return environment.ambient_nits + environment.unit_nits * texel.rgb;
}

// The rougher the surface, the more its lobe leans from the mirror direction to the normal.
fn reflected_nits(normal: vec3f, toward_eye: vec3f, roughness: f32) -> vec3f {
  let alpha = roughness * roughness;
  return environment_nits(mix(reflect(-toward_eye, normal), normal, alpha * alpha), roughness);
}

fn lobe_albedos(eye_cosine: f32, roughness: f32) -> vec3f {
  let size = vec2f(textureDimensions(albedo_table));
  return textureSampleLevel(albedo_table, trilinear, (vec2f(sqrt(eye_cosine), roughness) * (size - 1.0) + 0.5) / size,
                            0.0).rgb;
}

// The fraction of uniform light that the specular lobe reflects. It includes multiple scattering, so a white metal
// loses no energy. Fdez-Agüera, "A Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting" (2019).
fn specular_albedo(albedos: vec3f, facing: vec3f, grazing: f32) -> vec3f {
  let mean_fresnel = mix(facing, vec3f(grazing), 1.0 / 21.0);
  return (facing * albedos.x + grazing * albedos.y) / (1.0 - mean_fresnel * (1.0 - albedos.x - albedos.y));
}

// The luminance that a material without extensions reflects towards the eye.
fn environment_on(surface: Surface, toward_eye: vec3f) -> vec3f {
  let albedos = lobe_albedos(brdf.eye_along, surface.roughness);
  let dielectric = specular_albedo(albedos, vec3f(DIELECTRIC_REFLECTANCE), 1.0);
  var specular = dielectric;
  if (HAS_METAL) { specular = mix(dielectric, specular_albedo(albedos, surface.base_color, 1.0), surface.metallic); }
  let diffuse = surface.base_color * (1.0 - surface.metallic) * (1.0 - dielectric);
  return surface.occlusion * (diffuse * environment_nits(surface.normal, 1.0) +
                              specular * reflected_nits(surface.normal, toward_eye, surface.roughness));
}
