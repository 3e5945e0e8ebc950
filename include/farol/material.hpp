#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/glm.hpp>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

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
  std::uint8_t uv_set = 0;          ///< From 0 to 3.
  glm::mat3x2 image_from_uv{1.0F};  ///< Applied to (u, v, 1).
};

enum class AlphaMode : std::uint8_t {
  opaque,  ///< Alpha is ignored.
  mask,    ///< Absent where alpha is below `alpha_cutoff`.
  blend,   ///< Drawn over what lies behind, from back to front. Where alpha is 1, it counts as opaque.
};

// glTF's material extensions. One that is left at its defaults costs nothing. Strengths, roughnesses and colours run
// from 0 to 1.

/// The reflection of what is not metal.
struct Specular {
  float ior = 1.5F;  ///< The index of refraction: at least 1, or 0, which makes `color` the reflectance itself.
  float strength = 1;
  glm::vec3 color{1};        ///< Tints the reflectance seen head-on. May be past 1.
  Texture strength_texture;  ///< In alpha.
  Texture color_texture;     ///< sRGB.
};

/// A varnish over all else.
struct Clearcoat {
  float strength = 0;
  float roughness = 0;
  float normal_scale = 1;
  Texture strength_texture;   ///< In red.
  Texture roughness_texture;  ///< In green.
  Texture normal_texture;     ///< In tangent space.
};

/// The fibres of cloth.
struct Sheen {
  glm::vec3 color{0};
  float roughness = 0;
  Texture color_texture;      ///< sRGB.
  Texture roughness_texture;  ///< In alpha.
};

/// Glass, which shows what is behind it, other glass included. Each layer of it in a view costs a copy of the frame.
struct Transmission {
  float strength = 0;
  float thickness = 0;             ///< In the mesh's units. With 0 it is a thin wall, which bends no light.
  glm::vec3 attenuation_color{1};  ///< What white light turns into over `attenuation_distance`.
  float attenuation_distance = std::numeric_limits<float>::max();  ///< Metres, above 0.
  Texture strength_texture;                                        ///< In red.
  Texture thickness_texture;                                       ///< In green.
};

/// Highlights stretched along the tangent, as on brushed metal.
struct Anisotropy {
  float strength = 0;
  float rotation = 0;  ///< Radians from the tangent towards the bitangent.
  Texture texture;     ///< The direction in red and green, and the strength in blue.
};

/// A thin film, as of soap.
struct Iridescence {
  float strength = 0;
  float ior = 1.3F;  ///< At least 1.
  float thickness_nm = 400;
  float least_thickness_nm = 100;  ///< Where the texture is 0.
  Texture strength_texture;        ///< In red.
  Texture thickness_texture;       ///< In green.
};

struct ShaderTexture {
  ImageHandle image;  ///< Without one it is white.
  Sampler sampler;
  bool srgb = false;  ///< Whether it holds colours, which are decoded.
};

/// A material's own WGSL, as docs/materials.md describes it. Each different text is compiled when it is first drawn,
/// and its errors are returned from there. Changing the uniforms or textures compiles nothing.
struct Shader {
  static constexpr std::size_t max_uniform_bytes = 4096;
  static constexpr std::size_t max_textures = 4;

  std::string wgsl;                     ///< Defines `material_surface`, `material_response` or both.
  std::vector<std::byte> uniforms;      ///< Laid out as its `struct Uniforms`. Missing bytes are zero.
  std::vector<ShaderTexture> textures;  ///< Its `texture0` and `sampler0`, and so on.
};

/// The bytes of a struct, for `Shader::uniforms`. Mind that WGSL aligns a `vec3f` to 16 bytes.
template <class Uniforms>
  requires std::is_trivially_copyable_v<Uniforms>
std::vector<std::byte> uniform_bytes(const Uniforms& uniforms) {
  const auto bytes = std::as_bytes(std::span(&uniforms, 1));
  return {bytes.begin(), bytes.end()};
}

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
  float occlusion_strength = 1;  ///< From 0 to 1. Occlusion dims light from the environment, never a lamp's.

  Texture base_color_texture;          ///< sRGB, with alpha.
  Texture metallic_roughness_texture;  ///< Roughness in green, metalness in blue.
  Texture normal_texture;              ///< In tangent space.
  Texture occlusion_texture;           ///< In red.
  Texture emissive_texture;            ///< sRGB.

  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;  ///< Shows its base colour whatever the lights and the exposure. In linear output it is cd/m².
  /// `metallic_roughness_texture` holds only glossiness, in alpha, which multiplies 1 - `roughness`.
  bool glossiness_in_alpha = false;

  Specular specular;
  Clearcoat clearcoat;
  Sheen sheen;
  Transmission transmission;
  Anisotropy anisotropy;
  Iridescence iridescence;

  Shader shader;  ///< With one, the extensions above can have factors but no textures.
};

using MaterialHandle = Handle<Material>;

/// Refuses values outside the ranges given above.
Status check(const Material& material);

}  // namespace farol
