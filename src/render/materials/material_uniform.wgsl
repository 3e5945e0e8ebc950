// What shaders are told of a material.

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
}

// For each texture, x is its slot and y its layer in that slot's array. All the materials of a bind group share this,
// so a shader can branch on it and still take derivatives.
// Shared with C++.
struct TextureLocations {
  by_texture: array<vec4u, TEXTURE_COUNT>,
}
