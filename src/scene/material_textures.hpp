#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "farol/material.hpp"

namespace farol {

struct NamedTexture {
  std::string_view name;
  const Texture* texture;
};

/// In `textures_of`, the core material's textures come first, and those of its extensions follow.
inline constexpr std::size_t core_texture_count = 5;
inline constexpr std::size_t material_texture_count = 17;

inline std::array<NamedTexture, material_texture_count> textures_of(const Material& material) {
  return {{{"base color texture", &material.base_color_texture},
           {"metallic-roughness texture", &material.metallic_roughness_texture},
           {"normal texture", &material.normal_texture},
           {"occlusion texture", &material.occlusion_texture},
           {"emissive texture", &material.emissive_texture},
           {"specular texture", &material.specular.strength_texture},
           {"specular color texture", &material.specular.color_texture},
           {"clearcoat texture", &material.clearcoat.strength_texture},
           {"clearcoat roughness texture", &material.clearcoat.roughness_texture},
           {"clearcoat normal texture", &material.clearcoat.normal_texture},
           {"sheen color texture", &material.sheen.color_texture},
           {"sheen roughness texture", &material.sheen.roughness_texture},
           {"transmission texture", &material.transmission.strength_texture},
           {"thickness texture", &material.transmission.thickness_texture},
           {"anisotropy texture", &material.anisotropy.texture},
           {"iridescence texture", &material.iridescence.strength_texture},
           {"iridescence thickness texture", &material.iridescence.thickness_texture}}};
}

/// The images of a material's textures and then of its shader's, with a null handle for each texture that has none.
inline std::vector<ImageHandle> images_of(const Material& material) {
  std::vector<ImageHandle> images;
  for (const NamedTexture& named : textures_of(material)) images.push_back(named.texture->image);
  for (const ShaderTexture& texture : material.shader.textures) images.push_back(texture.image);
  return images;
}

}  // namespace farol
