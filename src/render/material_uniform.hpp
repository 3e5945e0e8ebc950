#pragma once
// What shaders are told of a material, as pure functions of it.

#include <array>
#include <cstddef>

#include "render/brightness.hpp"
#include "render/features.hpp"
#include "scene/material_textures.hpp"

namespace farol::render {

/// Layers in layers.wgsl.
struct LayersUniform {
  glm::vec3 specular_color;
  float specular;
  glm::vec3 sheen_color;
  float sheen_roughness;
  glm::vec3 absorbance;
  float thickness;
  float clearcoat;
  float clearcoat_roughness;
  float clearcoat_normal_scale;
  float ior;
  glm::vec2 anisotropy_direction;
  float anisotropy;
  float transmission;
  float iridescence;
  float film_ior;
  float least_film_nm;
  float film_nm;
};
static_assert(sizeof(LayersUniform) == 96);

/// Material in material.wgsl.
struct MaterialUniform {
  glm::vec4 base_color;
  glm::vec3 emissive;
  float alpha_cutoff;
  float metallic;
  float roughness;
  float normal_scale;
  float occlusion_strength;
  std::array<glm::mat2x4, material_texture_count> mappings;
  LayersUniform layers;
};
static_assert(offsetof(MaterialUniform, mappings) == 48 && offsetof(MaterialUniform, layers) == 592);

/// The feature of one of `textures_of` a material.
inline Feature texture_feature(std::size_t texture) {
  return static_cast<Feature>(static_cast<std::size_t>(Feature::base_color_texture) + texture);
}

MaterialUniform uniform_of(const Material& material);

/// Its own, and the vertex streams that it would read. Those of its shader are left out.
Features features_of(const Material& material);

Brightness brightness_of(const Material& material);

}  // namespace farol::render
