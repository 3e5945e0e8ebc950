#pragma once
// What a surface's shader is specialised for.

#include <array>
#include <cstdint>
#include <string_view>

namespace farol::render {

enum class Feature : std::uint8_t {
  // The mesh's vertex streams after its positions, in the order of their shader locations.
  normals,
  tangents,
  uv0,
  uv1,
  colors,
  uv23,
  // The material's textures, in the order of `textures_of`.
  base_color_texture,
  metallic_roughness_texture,
  normal_texture,
  occlusion_texture,
  emissive_texture,
  specular_texture,
  specular_color_texture,
  clearcoat_texture,
  clearcoat_roughness_texture,
  clearcoat_normal_texture,
  sheen_color_texture,
  sheen_roughness_texture,
  transmission_texture,
  thickness_texture,
  anisotropy_texture,
  iridescence_texture,
  iridescence_thickness_texture,

  layered,  ///< Shaded by layered_brdf.wgsl, as any of the next six are.
  clearcoat,
  sheen,
  transmission,
  volume,
  anisotropy,
  iridescence,
  glossiness,
  shader,
  response,

  metal,
  rough,  ///< Nowhere smooth enough to need the dearer form of the specular lobe.
  unlit,
  masked,
  blended,
  solid_part,  ///< Both parts of a blended surface whose opaque places are drawn apart, as if masked.
  double_sided,
  mirrored,
  lines,
  points,
  shadowed,  ///< Receives shadows, in a frame that has them.

  // The frame's.
  surroundings,  ///< Ambient light or an environment.
  environment,
};

/// The `override` constant of each feature that the shader sees.
inline constexpr auto feature_names = std::to_array<std::string_view>({
    "HAS_NORMALS",
    "HAS_TANGENTS",
    "HAS_UV0",
    "HAS_UV1",
    "HAS_COLORS",
    "HAS_UV23",
    "HAS_BASE_COLOR_TEXTURE",
    "HAS_METALLIC_ROUGHNESS_TEXTURE",
    "HAS_NORMAL_TEXTURE",
    "HAS_OCCLUSION_TEXTURE",
    "HAS_EMISSIVE_TEXTURE",
    "HAS_SPECULAR_TEXTURE",
    "HAS_SPECULAR_COLOR_TEXTURE",
    "HAS_CLEARCOAT_TEXTURE",
    "HAS_CLEARCOAT_ROUGHNESS_TEXTURE",
    "HAS_CLEARCOAT_NORMAL_TEXTURE",
    "HAS_SHEEN_COLOR_TEXTURE",
    "HAS_SHEEN_ROUGHNESS_TEXTURE",
    "HAS_TRANSMISSION_TEXTURE",
    "HAS_THICKNESS_TEXTURE",
    "HAS_ANISOTROPY_TEXTURE",
    "HAS_IRIDESCENCE_TEXTURE",
    "HAS_IRIDESCENCE_THICKNESS_TEXTURE",
    "LAYERED",
    "HAS_CLEARCOAT",
    "HAS_SHEEN",
    "HAS_TRANSMISSION",
    "HAS_VOLUME",
    "HAS_ANISOTROPY",
    "HAS_IRIDESCENCE",
    "HAS_GLOSSINESS",
    "HAS_SHADER",
    "HAS_RESPONSE",
    "HAS_METAL",
    "ROUGH",
    "UNLIT",
    "MASKED",
    "BLENDED",
    "HAS_SOLID_PART",
    "DOUBLE_SIDED",
    "MIRRORED",
    "LINES",
    "POINTS",
    "SHADOWED",
    "HAS_SURROUNDINGS",
    "HAS_ENVIRONMENT",
});
static_assert(feature_names.size() == static_cast<std::size_t>(Feature::environment) + 1);

/// A set of features, and the number of a material's own shader.
class Features {
  static constexpr unsigned shader_shift = 48;
  static_assert(static_cast<unsigned>(Feature::environment) < shader_shift);

 public:
  static constexpr std::uint32_t max_shaders = (1U << (64 - shader_shift)) - 1;

  constexpr Features() = default;
  constexpr Features(std::initializer_list<Feature> features) {
    for (const Feature feature : features) set(feature, true);
  }

  static constexpr Features of_shader(std::uint32_t number) { return from_bits(std::uint64_t{number} << shader_shift); }
  /// From 1, or 0 for none.
  [[nodiscard]] constexpr std::uint32_t shader() const { return static_cast<std::uint32_t>(bits_ >> shader_shift); }

  constexpr void set(Feature feature, bool on) { bits_ = on ? bits_ | bit(feature) : bits_ & ~bit(feature); }
  [[nodiscard]] constexpr bool has(Feature feature) const { return (bits_ & bit(feature)) != 0; }
  constexpr Features operator|(Features other) const { return from_bits(bits_ | other.bits_); }
  constexpr Features operator&(Features other) const { return from_bits(bits_ & other.bits_); }
  constexpr Features operator~() const { return from_bits(~bits_); }
  auto operator<=>(const Features&) const = default;

 private:
  static constexpr std::uint64_t bit(Feature feature) { return std::uint64_t{1} << static_cast<unsigned>(feature); }
  static constexpr Features from_bits(std::uint64_t bits) {
    Features features;
    features.bits_ = bits;
    return features;
  }

  std::uint64_t bits_ = 0;
};

inline constexpr Features stream_features{Feature::normals, Feature::tangents, Feature::uv0,
                                          Feature::uv1,     Feature::colors,   Feature::uv23};
/// Those that decide which fragments there are.
inline constexpr Features raster_features{Feature::double_sided, Feature::mirrored, Feature::lines, Feature::points};

/// Those that the alpha of a material without a shader depends on, and what is done with it.
inline constexpr Features alpha_features{
    Feature::uv0,    Feature::uv1,     Feature::colors,    Feature::uv23, Feature::base_color_texture,
    Feature::masked, Feature::blended, Feature::solid_part};

/// Whether such a surface is left out of the prepass, since what lies behind it must be shaded too.
constexpr bool is_see_through(Features surface) {
  return surface.has(Feature::blended) || surface.has(Feature::transmission);
}

constexpr bool casts_shadow(Features surface) {
  return !is_see_through(surface) && !surface.has(Feature::solid_part) && !surface.has(Feature::lines) &&
         !surface.has(Feature::points);
}

}  // namespace farol::render
