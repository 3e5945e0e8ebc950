// Water whose normal is a sum of waves. With no response of its own it is lit as any glTF material is.

struct Uniforms {
  seconds: f32,
  steepness: f32,
}

fn material_surface(point: SurfacePoint, given: Surface) -> Surface {
  var slope = vec2f();
  for (var wave = 0.0; wave < 8.0; wave += 1.0) {
    let heading = vec2f(cos(2.4 * wave), sin(2.4 * wave));
    let radians_per_metre = 4.0 * pow(1.3, wave);
    let phase = radians_per_metre * dot(heading, point.position.xz) - sqrt(9.8 * radians_per_metre) * uniforms.seconds;
    slope += heading * cos(phase) * uniforms.steepness;
  }
  var surface = given;
  surface.normal = vec3f(-slope.x, 1.0, -slope.y);
  return surface;
}
