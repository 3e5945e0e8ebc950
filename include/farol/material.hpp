#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <string>
#include <string_view>

#include "farol/collection.hpp"
#include "farol/image.hpp"

namespace farol {

enum class Wrap : std::uint8_t { repeat, mirror, clamp };
enum class Filter : std::uint8_t { linear, nearest };
enum class MipFilter : std::uint8_t { linear, nearest, none };

struct Sampler {
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  Filter magnify = Filter::linear;
  Filter minify = Filter::linear;
  MipFilter mip = MipFilter::linear;

  auto operator<=>(const Sampler&) const = default;
};

/// An image as a material reads it. With no image it counts as white, and costs nothing.
struct Texture {
  ImageHandle image;
  Sampler sampler;
  std::uint8_t uv_set = 0;          ///< 0 or 1.
  glm::mat3x2 image_from_uv{1.0F};  ///< Applied to (u, v, 1).
};

enum class AlphaMode : std::uint8_t {
  opaque,  ///< Alpha is ignored.
  mask,    ///< Absent where alpha is below `alpha_cutoff`.
  blend,   ///< Drawn over what lies behind, objects sorted back to front.
};

/// glTF's metallic-roughness material. Each factor multiplies its texture. Colours are linear RGB.
struct Material {
  static constexpr std::string_view noun = "material";
  static constexpr std::uint32_t max_count = 1U << 20;

  std::string name;
  glm::vec4 base_color{1};  ///< With alpha; from 0 to 1.
  float metallic = 0;       ///< From 0 to 1.
  float roughness = 1;      ///< From 0 to 1.
  glm::vec3 emissive{0};    ///< In cd/m².
  float normal_scale = 1;
  float occlusion_strength = 1;  ///< From 0 to 1. Occlusion dims light from the surroundings, never a lamp's.

  Texture base_color_texture;          ///< sRGB, with alpha.
  Texture metallic_roughness_texture;  ///< Roughness in green, metalness in blue.
  Texture normal_texture;              ///< In tangent space.
  Texture occlusion_texture;           ///< In red.
  Texture emissive_texture;            ///< sRGB.

  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;  ///< Shows its base colour, as cd/m², whatever the lights.
};

using MaterialHandle = Handle<Material>;

/// Refuses values outside the ranges given above.
Status check(const Material& material);

}  // namespace farol
