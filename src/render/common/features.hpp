#pragma once
// What a surface's shader is specialised for. The mesh, the material's textures and the rest of the material each have
// a set of flags, and each flag is an `override` constant whose name stands below its enum.

#include <array>
#include <cstdint>
#include <string_view>

#include "farol/mesh.hpp"
#include "render/common/flags.hpp"
#include "scene/material_textures.hpp"

namespace farol::render {

/// A mesh's vertex streams after its positions, in the order of their shader locations.
enum class Stream : std::uint8_t { normals, tangents, uv0, uv1, colors, uv23 };
using Streams = Flags<Stream>;
inline constexpr Streams all_streams = Streams::up_to(Stream::uv23);
inline constexpr auto stream_overrides =
    std::to_array<std::string_view>({"HAS_NORMALS", "HAS_TANGENTS", "HAS_UV0", "HAS_UV1", "HAS_COLORS", "HAS_UV23"});

/// In the order of `textures_of`.
enum class MaterialTexture : std::uint8_t {
  base_color,
  metallic_roughness,
  normal,
  occlusion,
  emissive,
  specular,
  specular_color,
  clearcoat,
  clearcoat_roughness,
  clearcoat_normal,
  sheen_color,
  sheen_roughness,
  transmission,
  thickness,
  anisotropy,
  iridescence,
  iridescence_thickness,
};
using MaterialTextures = Flags<MaterialTexture>;
/// Without its prefix HAS_, each is also the name of the texture's index in WGSL.
inline constexpr auto texture_overrides = std::to_array<std::string_view>({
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
});
static_assert(texture_overrides.size() == material_texture_count &&
              static_cast<std::size_t>(MaterialTexture::iridescence_thickness) + 1 == material_texture_count);

enum class MaterialFeature : std::uint8_t {
  extended,  ///< Shaded by extended_brdf.wgsl, as a material with any of the next six is.
  clearcoat,
  sheen,
  transmission,
  volume,
  anisotropy,
  iridescence,
  glossiness,
  response,        ///< Its own shader answers each light.
  custom_surface,  ///< Its own shader modifies the surface.
  metal,
  rough,  ///< Nowhere smooth enough to need the more costly form of the specular lobe.
  unlit,
  masked,
  blended,
  solid_part,  ///< Set on both parts of a blended surface whose opaque places are drawn apart, as if masked.
  double_sided,
  any_textures,  ///< The shader serves many materials, so a texture that it reads may be missing.
};
using MaterialFeatures = Flags<MaterialFeature>;
inline constexpr auto material_overrides = std::to_array<std::string_view>({
    "EXTENDED",
    "HAS_CLEARCOAT",
    "HAS_SHEEN",
    "HAS_TRANSMISSION",
    "HAS_VOLUME",
    "HAS_ANISOTROPY",
    "HAS_IRIDESCENCE",
    "HAS_GLOSSINESS",
    "HAS_RESPONSE",
    "HAS_CUSTOM_SURFACE",
    "HAS_METAL",
    "ROUGH",
    "UNLIT",
    "MASKED",
    "BLENDED",
    "HAS_SOLID_PART",
    "DOUBLE_SIDED",
    "ANY_TEXTURES",
});
static_assert(material_overrides.size() == static_cast<std::size_t>(MaterialFeature::any_textures) + 1);

/// Objects are drawn in the order of these, so those with one pipeline follow each other.
struct SurfaceFeatures {
  static constexpr std::uint32_t max_shaders = 0xFFFF;

  std::uint16_t shader = 0;  ///< The number of the material's own shader, from 1, or 0 for none.
  bool receives_shadow = false;
  Topology topology = Topology::triangles;
  bool mirrored = false;
  MaterialFeatures material;
  MaterialTextures textures;
  Streams streams;

  [[nodiscard]] constexpr bool has(MaterialFeature feature) const { return material.has(feature); }
  auto operator<=>(const SurfaceFeatures&) const = default;
};

/// Glass shows a copy of the frame, and writes depth. It counts as glass even if it also has alpha.
constexpr bool is_glass(const SurfaceFeatures& surface) { return surface.has(MaterialFeature::transmission); }

constexpr bool is_blended(const SurfaceFeatures& surface) {
  return surface.has(MaterialFeature::blended) && !is_glass(surface);
}

/// Whether such a surface is left out of the prepass, since what lies behind it must be shaded too.
constexpr bool is_see_through(const SurfaceFeatures& surface) { return is_glass(surface) || is_blended(surface); }

constexpr bool is_unlit(const SurfaceFeatures& surface) { return surface.has(MaterialFeature::unlit); }

constexpr bool has_custom_mask(const SurfaceFeatures& surface) {
  return surface.has(MaterialFeature::masked) && surface.has(MaterialFeature::custom_surface);
}

constexpr bool casts_shadow(const SurfaceFeatures& surface) {
  return !is_see_through(surface) && !surface.has(MaterialFeature::solid_part) &&
         surface.topology == Topology::triangles;
}

}  // namespace farol::render
