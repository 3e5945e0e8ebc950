// Light that enters skin comes out a little further on, and red travels furthest.

struct Uniforms {
  // How far past the terminator each of red, green and blue reaches.
  wrap: vec3f,
}

fn material_response(light: IncidentLight, point: SurfacePoint, surface: Surface) -> vec3f {
  let cosine = dot(surface.normal, light.direction);
  let wrapped = max(cosine + uniforms.wrap, vec3f()) / ((1.0 + uniforms.wrap) * (1.0 + uniforms.wrap));
  // Swaps the standard diffuse light for the wrapped one, and keeps the highlight.
  return standard_response(light) + light.lux * surface.base_color * 0.96 * (wrapped - max(cosine, 0.0)) / PI;
}
