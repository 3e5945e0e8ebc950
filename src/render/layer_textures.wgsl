// The layers have twelve textures, and a stage has room for neither so many nor their samplers. So they lie in two
// arrays, and the two textures of a pair share a sampler.

@group(2) @binding(11) var linear_array: texture_2d_array<f32>;
@group(2) @binding(12) var srgb_array: texture_2d_array<f32>;
@group(2) @binding(13) var specular_sampler: sampler;
@group(2) @binding(14) var clearcoat_sampler: sampler;
@group(2) @binding(15) var clearcoat_normal_sampler: sampler;
@group(2) @binding(16) var sheen_sampler: sampler;
@group(2) @binding(17) var transmission_sampler: sampler;
@group(2) @binding(18) var thickness_sampler: sampler;
@group(2) @binding(19) var anisotropy_sampler: sampler;
@group(2) @binding(20) var iridescence_sampler: sampler;

fn layer_texel(in: Varyings, texture: u32, images: texture_2d_array<f32>, filtering: sampler) -> vec4f {
  return textureSample(images, filtering, texture_uv(in, texture), u32(materials[in.material].mappings[texture][1].w));
}

fn apply_layer_textures(in: Varyings, side: f32, normal: vec3f) {
  if (HAS_SPECULAR_TEXTURE) { layers.specular *= layer_texel(in, SPECULAR_TEXTURE, linear_array, specular_sampler).a; }
  if (HAS_SPECULAR_COLOR_TEXTURE) {
    layers.specular_color *= layer_texel(in, SPECULAR_COLOR_TEXTURE, srgb_array, specular_sampler).rgb;
  }
  if (HAS_CLEARCOAT_TEXTURE) {
    layers.clearcoat *= layer_texel(in, CLEARCOAT_TEXTURE, linear_array, clearcoat_sampler).r;
  }
  if (HAS_CLEARCOAT_ROUGHNESS_TEXTURE) {
    layers.clearcoat_roughness *= layer_texel(in, CLEARCOAT_ROUGHNESS_TEXTURE, linear_array, clearcoat_sampler).g;
  }
  if (HAS_CLEARCOAT_NORMAL_TEXTURE) {
    let texel = layer_texel(in, CLEARCOAT_NORMAL_TEXTURE, linear_array, clearcoat_normal_sampler);
    let axes = tangent_axes(in, texture_uv(in, CLEARCOAT_NORMAL_TEXTURE), normal);
    clearcoat_axes = axes_around(side * mapped_normal(axes, texel, layers.clearcoat_normal_scale));
  }
  if (HAS_SHEEN_COLOR_TEXTURE) {
    layers.sheen_color *= layer_texel(in, SHEEN_COLOR_TEXTURE, srgb_array, sheen_sampler).rgb;
  }
  if (HAS_SHEEN_ROUGHNESS_TEXTURE) {
    layers.sheen_roughness *= layer_texel(in, SHEEN_ROUGHNESS_TEXTURE, linear_array, sheen_sampler).a;
  }
  if (HAS_TRANSMISSION_TEXTURE) {
    layers.transmission *= layer_texel(in, TRANSMISSION_TEXTURE, linear_array, transmission_sampler).r;
  }
  if (HAS_THICKNESS_TEXTURE) {
    layers.thickness *= layer_texel(in, THICKNESS_TEXTURE, linear_array, thickness_sampler).g;
  }
  if (HAS_ANISOTROPY_TEXTURE) {
    let texel = layer_texel(in, ANISOTROPY_TEXTURE, linear_array, anisotropy_sampler);
    let turn = layers.anisotropy_direction;
    layers.anisotropy_direction = mat2x2f(turn, vec2f(-turn.y, turn.x)) * (2.0 * texel.rg - 1.0);
    layers.anisotropy *= texel.b;
  }
  if (HAS_IRIDESCENCE_TEXTURE) {
    layers.iridescence *= layer_texel(in, IRIDESCENCE_TEXTURE, linear_array, iridescence_sampler).r;
  }
  if (HAS_IRIDESCENCE_THICKNESS_TEXTURE) {
    let texel = layer_texel(in, IRIDESCENCE_THICKNESS_TEXTURE, linear_array, iridescence_sampler);
    layers.film_nm = mix(layers.least_film_nm, layers.film_nm, texel.g);
  }
}
