// Flat bands of light, and an inked outline.

// The user data of the lights that may leave a glint.
const KEY_LIGHT = 1u;

fn is_ink(point: SurfacePoint) -> bool { return dot(point.normal, point.toward_eye) < 0.3; }

fn material_surface(point: SurfacePoint, given: Surface) -> Surface {
  var surface = given;
  surface.occlusion = select(1.0, 0.0, is_ink(point));
  return surface;
}

fn material_response(light: IncidentLight, point: SurfacePoint, surface: Surface) -> vec3f {
  if (is_ink(point)) { return vec3f(); }
  let band = ceil(2.0 * max(dot(surface.normal, light.direction) - 0.15, 0.0)) / 2.0;
  let glints = light.user_data == KEY_LIGHT &&
      dot(surface.normal, normalize(light.direction + point.toward_eye)) > 0.985;
  return light.lux * select(band * surface.base_color, vec3f(1.5), glints) / PI;
}
