// Kajiya and Kay's hair, with two highlights: a white one off the outside of a fibre, and a coloured one from within.

var<private> tilt: f32;

// texture0 varies from fibre to fibre.
fn material_surface(point: SurfacePoint, given: Surface) -> Surface {
  let fibre = textureSample(texture0, sampler0, point.uv0);
  tilt = 0.35 * (fibre.r - 0.5);
  var surface = given;
  surface.base_color *= 0.35 + 0.65 * fibre.g;
  return surface;
}

fn highlight(fibre: vec3f, halfway: vec3f, sharpness: f32) -> f32 {
  let along = dot(normalize(fibre), halfway);
  return pow(max(1.0 - along * along, 1e-6), sharpness);
}

fn material_response(light: IncidentLight, point: SurfacePoint, surface: Surface) -> vec3f {
  let halfway = normalize(light.direction + point.toward_eye);
  let outer = highlight(point.bitangent + (tilt + 0.1) * surface.normal, halfway, 120.0);
  let inner = highlight(point.bitangent + (tilt - 0.15) * surface.normal, halfway, 25.0);
  let lit = saturate(0.8 * dot(surface.normal, light.direction) + 0.2);
  return light.lux * lit * (surface.base_color * (0.6 / PI + 0.5 * inner) + 0.1 * outer);
}
