// The layout of a material in its uniform buffer.

// Shared with C++.
const TEXTURE_COUNT = 17u;

// The factors of glTF's material extensions.
// Shared with C++.
struct Extensions {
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

// Enough for the mipmaps of an image of 8192 texels a side.
// Shared with C++.
const MASK_LEVEL_COUNT = 13u;

// Keeps a mask's coverage in the mipmaps of its base colour texture; see mask_coverage.hpp. If it is all zero, it
// changes nothing.
// Shared with C++.
struct MaskCoverage {
  // The size of the last mip level that needs no adjustment. `thresholds` starts at that level.
  size_texels: vec2f,
  // The alpha that the texture must have, which is the material's cutoff divided by its alpha factor.
  cutoff: f32,
  highest_alpha: f32,
  // For each mip level, x is its lowest threshold minus `cutoff`, and y the width of its range of thresholds. z and w
  // are the same for the next level, so that interpolating takes one load.
  thresholds: array<vec4f, MASK_LEVEL_COUNT>,
}

// Shared with C++.
struct Material {
  base_color: vec4f,
  emissive: vec3f,
  alpha_cutoff: f32,
  metallic: f32,
  roughness: f32,
  normal_scale: f32,
  occlusion_strength: f32,
  // For each texture, the rows of its transform. The first row's w is its set of coordinates.
  mappings: array<mat2x4f, TEXTURE_COUNT>,
  extensions: Extensions,
  mask: MaskCoverage,
  // 1 or 0. Only general shaders read it.
  has_glossiness: u32,
}

// For each texture, x is its slot and y its layer in that slot's array. All the materials of a bind group share this,
// so a shader can branch on it and still take derivatives.
// Shared with C++.
struct TextureLocations {
  by_texture: array<vec4u, TEXTURE_COUNT>,
}
