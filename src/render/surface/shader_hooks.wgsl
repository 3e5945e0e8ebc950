// Where a material's own shader comes in. It defines material_surface, material_response or both.

// Directions are unit vectors in world space.
struct SurfacePoint {
  position: vec3f,
  toward_eye: vec3f,
  // The mesh's, on the side that is seen. Without tangents in the mesh, they follow uv0.
  normal: vec3f,
  tangent: vec3f,
  bitangent: vec3f,
  uv0: vec2f,
  uv1: vec2f,
  // The vertex colour, or white.
  color: vec4f,
  // From the picture's top left corner.
  pixel: vec2f,
  front_facing: bool,
}

struct IncidentLight {
  // From the point towards the light.
  direction: vec3f,
  // On a surface that faces the light, after its range and cone.
  lux: vec3f,
  // In world space. A directional light has its direction here.
  position: vec3f,
  is_directional: bool,
  // Its slot in the scene's lights. Lights that the host writes on the GPU follow the last slot.
  index: u32,
  user_data: u32,
}

var<private> shaded_point: SurfacePoint;
var<private> shaded_surface: Surface;
var<private> response_sum: vec3f;

fn surface_at(in: Varyings, front_facing: bool, toward_eye: vec3f) -> Surface {
  let given = gltf_surface_at(in, front_facing, toward_eye);
  if (!HAS_SHADER) { return given; }
  let side = side_seen(front_facing);
  let normal = front_normal(in, side, toward_eye);
  var axes = axes_around(normal);
  if (HAS_TANGENTS || HAS_UV0) { axes = tangent_axes(in, in.uvs.xy, normal); }
  shaded_point = SurfacePoint(frame.eye + surface_offset(in), toward_eye, side * normal, side * axes[0], side * axes[1],
                              in.uvs.xy, in.uvs.zw, select(vec4f(1.0), vertex_color(in), HAS_COLORS), in.clip.xy,
                              front_facing);
  shaded_surface = material_surface(shaded_point, given);
  shaded_surface.normal = direction_of(shaded_surface.normal);
  shaded_surface.metallic = saturate(shaded_surface.metallic);
  shaded_surface.roughness = saturate(shaded_surface.roughness);
  return shaded_surface;
}

// For the passes that need no more of a surface.
fn alpha_at(in: Varyings, front_facing: bool) -> f32 {
  if (HAS_CUSTOM_SURFACE) { return surface_at(in, front_facing, toward_eye_from(in.offset)).alpha; }
  return base_color_at(in).a;
}

fn add_response(light: FarolLight) {
  let incident = IncidentLight(light.direction, light.intensity * light.attenuation, light.position,
                               farol_sphere(light.slot).w < 0.0, farol_light_index(light),
                                   farol_light_user_data(light));
  response_sum += material_response(incident, shaded_point, shaded_surface);
}

// For a response to build on: the luminance that the surface would show without one.
fn standard_response(light: IncidentLight) -> vec3f { return light.lux * extended_response(light.direction); }
