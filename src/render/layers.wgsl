// The values of glTF's material extensions at a point.

// Each is a factor of the material, times its texture.
struct Layers {
  specular_color: vec3f,
  specular: f32,
  sheen_color: vec3f,
  sheen_roughness: f32,
  // Per metre.
  absorbance: vec3f,
  thickness: f32,
  clearcoat: f32,
  clearcoat_roughness: f32,
  clearcoat_normal_scale: f32,
  ior: f32,
  // In tangent space.
  anisotropy_direction: vec2f,
  anisotropy: f32,
  transmission: f32,
  iridescence: f32,
  film_ior: f32,
  least_film_nm: f32,
  film_nm: f32,
}

var<private> layers: Layers;
// Tangent spaces, whose z is the normal. The base's x is the way in which anisotropy stretches highlights.
var<private> base_axes: mat3x3f;
var<private> clearcoat_axes: mat3x3f;

fn read_layers(in: Varyings, front_facing: bool, toward_eye: vec3f, surface: Surface) {
  let side = side_seen(front_facing);
  let normal = front_normal(in, side, toward_eye);
  layers = materials[in.material].layers;
  clearcoat_axes = axes_around(side * normal);
  apply_layer_textures(in, side, normal);
  layers.thickness *= abs(in.tangent.w);

  base_axes = axes_around(surface.normal);
  if (HAS_ANISOTROPY) {
    let uv = texture_uv(in, select(NORMAL_TEXTURE, ANISOTROPY_TEXTURE, HAS_ANISOTROPY_TEXTURE && !HAS_NORMAL_TEXTURE));
    let across = cross(surface.normal, tangent_axes(in, uv, normal) * vec3f(layers.anisotropy_direction, 0.0));
    // A mesh may have neither tangents nor texture coordinates.
    if (dot(across, across) > 1e-12) {
      base_axes = mat3x3f(cross(normalize(across), surface.normal), normalize(across), surface.normal);
    }
  }
}
