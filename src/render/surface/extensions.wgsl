// The values of glTF's material extensions at a point.

// Each is a factor of the material, times its texture.
var<private> extensions: Extensions;
// Tangent spaces, whose z is the normal. The base's x is the way in which anisotropy stretches highlights.
var<private> base_axes: mat3x3f;
var<private> clearcoat_axes: mat3x3f;
// Whether the material has a thickness, even if its texture makes that 0 here.
var<private> is_volume: bool;

// A general shader has every extension, and skips those whose strength is 0.
fn has_clearcoat() -> bool { return HAS_CLEARCOAT && (!ANY_TEXTURES || extensions.clearcoat > 0.0); }
fn has_sheen() -> bool { return HAS_SHEEN && (!ANY_TEXTURES || any(extensions.sheen_color > vec3f())); }
fn has_anisotropy() -> bool { return HAS_ANISOTROPY && (!ANY_TEXTURES || extensions.anisotropy > 0.0); }
fn has_iridescence() -> bool { return HAS_IRIDESCENCE && (!ANY_TEXTURES || extensions.iridescence > 0.0); }

fn apply_extension_textures(in: Varyings, side: f32, normal: vec3f) {
  if (HAS_SPECULAR_TEXTURE) { extensions.specular *= material_texel(in, SPECULAR_TEXTURE).a; }
  if (HAS_SPECULAR_COLOR_TEXTURE) { extensions.specular_color *= material_texel(in, SPECULAR_COLOR_TEXTURE).rgb; }
  if (HAS_CLEARCOAT_TEXTURE) { extensions.clearcoat *= material_texel(in, CLEARCOAT_TEXTURE).r; }
  if (HAS_CLEARCOAT_ROUGHNESS_TEXTURE) {
    extensions.clearcoat_roughness *= material_texel(in, CLEARCOAT_ROUGHNESS_TEXTURE).g;
  }
  if (has_texture(HAS_CLEARCOAT_NORMAL_TEXTURE, CLEARCOAT_NORMAL_TEXTURE)) {
    let texel = material_texel(in, CLEARCOAT_NORMAL_TEXTURE);
    let axes = tangent_axes(in, texture_uv(in, CLEARCOAT_NORMAL_TEXTURE), normal);
    clearcoat_axes = axes_around(side * mapped_normal(axes, texel, extensions.clearcoat_normal_scale));
  }
  if (HAS_SHEEN_COLOR_TEXTURE) { extensions.sheen_color *= material_texel(in, SHEEN_COLOR_TEXTURE).rgb; }
  if (HAS_SHEEN_ROUGHNESS_TEXTURE) { extensions.sheen_roughness *= material_texel(in, SHEEN_ROUGHNESS_TEXTURE).a; }
  if (HAS_TRANSMISSION_TEXTURE) { extensions.transmission *= material_texel(in, TRANSMISSION_TEXTURE).r; }
  if (HAS_THICKNESS_TEXTURE) { extensions.thickness *= material_texel(in, THICKNESS_TEXTURE).g; }
  if (has_texture(HAS_ANISOTROPY_TEXTURE, ANISOTROPY_TEXTURE)) {
    let texel = material_texel(in, ANISOTROPY_TEXTURE);
    let turn = extensions.anisotropy_direction;
    extensions.anisotropy_direction = mat2x2f(turn, vec2f(-turn.y, turn.x)) * (2.0 * texel.rg - 1.0);
    extensions.anisotropy *= texel.b;
  }
  if (HAS_IRIDESCENCE_TEXTURE) { extensions.iridescence *= material_texel(in, IRIDESCENCE_TEXTURE).r; }
  if (HAS_IRIDESCENCE_THICKNESS_TEXTURE) {
    let texel = material_texel(in, IRIDESCENCE_THICKNESS_TEXTURE);
    extensions.film_nm = mix(extensions.least_film_nm, extensions.film_nm, texel.g);
  }
}

// How far apart, in metres, two planes with this normal lie that are one unit apart in the mesh's space. Thickness is
// measured into the surface, so it takes this scale and no other.
fn scale_along(in: Varyings, normal: vec3f) -> f32 {
  let squared = dot(in.scale_diagonal, normal * normal) + 2.0 * dot(in.scale_yz_zx_xy, normal.yzx * normal.zxy);
  return sqrt(max(squared, 0.0));
}

fn read_extensions(in: Varyings, front_facing: bool, toward_eye: vec3f, surface: Surface) {
  let side = side_seen(front_facing);
  let normal = front_normal(in, side, toward_eye);
  extensions = materials[in.material].extensions;
  is_volume = HAS_VOLUME && (!ANY_TEXTURES || extensions.thickness > 0.0);
  clearcoat_axes = axes_around(side * normal);
  apply_extension_textures(in, side, normal);
  extensions.thickness *= select(0.0, scale_along(in, normal), HAS_VOLUME);

  base_axes = axes_around(surface.normal);
  if (HAS_ANISOTROPY) {
    let follows_own_texture = has_texture(HAS_ANISOTROPY_TEXTURE, ANISOTROPY_TEXTURE) &&
                              !has_texture(HAS_NORMAL_TEXTURE, NORMAL_TEXTURE);
    let uv = texture_uv(in, select(NORMAL_TEXTURE, ANISOTROPY_TEXTURE, follows_own_texture));
    let along = tangent_axes(in, uv, normal) * vec3f(extensions.anisotropy_direction, 0.0);
    let across = cross(surface.normal, along);
    // A mesh may have neither tangents nor texture coordinates.
    if (dot(across, across) > 1e-12) {
      base_axes = mat3x3f(cross(normalize(across), surface.normal), normalize(across), surface.normal);
    }
  }
}
