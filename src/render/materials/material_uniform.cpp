#include "render/materials/material_uniform.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_access.hpp>

namespace farol::render {
namespace {

using Feature = MaterialFeature;

// Between 254/255 and 1, so that only the highest value of an 8-bit texture counts as solid.
constexpr float solid_alpha = 0.998F;

bool has_film(const Iridescence& film) {
  return film.strength > 0 && (film.thickness_nm > 0 || film.thickness_texture.image);
}

/// A general shader applies every extension, so one that the material lacks must have a strength of 0.
wgsl::Extensions extensions_of(const Material& material) {
  const Transmission& transmission = material.transmission;
  return {.specular_color = material.specular.color,
          .specular = material.specular.strength,
          .sheen_color = material.sheen.color,
          .sheen_roughness = material.sheen.roughness,
          .absorbance = -glm::log(glm::max(transmission.attenuation_color, 1e-20F)) / transmission.attenuation_distance,
          .thickness = transmission.thickness,
          .clearcoat = material.clearcoat.strength,
          .clearcoat_roughness = material.clearcoat.roughness,
          .clearcoat_normal_scale = material.clearcoat.normal_scale,
          .ior = material.specular.ior,
          .anisotropy_direction = {std::cos(material.anisotropy.rotation), std::sin(material.anisotropy.rotation)},
          .anisotropy = material.anisotropy.strength,
          .transmission = transmission.strength,
          .iridescence = has_film(material.iridescence) ? material.iridescence.strength : 0,
          .film_ior = material.iridescence.ior,
          .least_film_nm = material.iridescence.least_thickness_nm,
          .film_nm = material.iridescence.thickness_nm};
}

MaterialFeatures extension_features_of(const Material& material) {
  const Specular& specular = material.specular;
  MaterialFeatures features;
  features.set(Feature::clearcoat, material.clearcoat.strength > 0);
  features.set(Feature::sheen, material.sheen.color != glm::vec3(0));
  features.set(Feature::transmission, material.transmission.strength > 0);
  features.set(Feature::volume, material.transmission.strength > 0 && material.transmission.thickness > 0);
  features.set(Feature::anisotropy, material.anisotropy.strength > 0);
  features.set(Feature::iridescence, has_film(material.iridescence));
  features.set(Feature::extended, !features.empty() || specular.ior != Specular{}.ior || specular.strength != 1 ||
                                      specular.color != glm::vec3(1) || specular.strength_texture.image ||
                                      specular.color_texture.image);
  return features;
}

}  // namespace

MaterialUniform uniform_of(const Material& material) {
  MaterialUniform uniform{.base_color = material.base_color,
                          .emissive = material.unlit ? glm::vec3(0) : material.emissive,
                          .alpha_cutoff = material.alpha_mode == AlphaMode::blend ? solid_alpha : material.alpha_cutoff,
                          .metallic = material.metallic,
                          .roughness = material.roughness,
                          .normal_scale = material.normal_scale,
                          .occlusion_strength = material.occlusion_strength,
                          .extensions = extensions_of(material),
                          .has_glossiness = material.glossiness_in_alpha ? 1U : 0U};
  std::ranges::transform(textures_of(material), uniform.mappings.begin(), [](const NamedTexture& named) {
    const Texture& texture = *named.texture;
    return glm::mat2x4(glm::vec4(glm::row(texture.image_from_uv, 0), texture.image ? texture.uv_set : 0),
                       glm::vec4(glm::row(texture.image_from_uv, 1), 0));
  });
  return uniform;
}

SurfaceFeatures features_of(const Material& material) {
  SurfaceFeatures surface{.material = material.unlit ? MaterialFeatures() : extension_features_of(material),
                          .streams = {Stream::normals, Stream::colors}};
  constexpr std::array stream_by_set{Stream::uv0, Stream::uv1, Stream::uv23, Stream::uv23};
  const auto textures = textures_of(material);
  for (std::size_t i = 0; i < textures.size(); ++i) {
    const Texture& texture = *textures[i].texture;
    if (!texture.image) continue;
    surface.textures.set(static_cast<MaterialTexture>(i), true);
    // The first set stands in for one that the mesh lacks.
    surface.streams = surface.streams | Streams{Stream::uv0, stream_by_set.at(texture.uv_set)};
  }
  MaterialFeatures& features = surface.material;
  if (features.has(Feature::anisotropy)) surface.streams.set(Stream::uv0, true);
  surface.streams.set(Stream::tangents,
                      features.has(Feature::anisotropy) ||
                          surface.textures.has_any({MaterialTexture::normal, MaterialTexture::clearcoat_normal}));
  features.set(Feature::metal, material.metallic > 0);
  features.set(Feature::rough, material.roughness >= 0.25F && !material.metallic_roughness_texture.image &&
                                   !features.has(Feature::extended));
  features.set(Feature::glossiness, material.glossiness_in_alpha);
  features.set(Feature::unlit, material.unlit);
  features.set(Feature::masked, material.alpha_mode == AlphaMode::mask);
  features.set(Feature::blended, material.alpha_mode == AlphaMode::blend);
  features.set(Feature::solid_part, features.has(Feature::blended) && !features.has(Feature::transmission) &&
                                        material.base_color.a >= solid_alpha);
  features.set(Feature::double_sided, material.double_sided);
  return surface;
}

Brightness brightness_of(const Material& material) {
  const float glow_nits = std::max({material.emissive.r, material.emissive.g, material.emissive.b});
  return {glow_nits, glow_nits == 0 || glm::vec3(material.base_color) != glm::vec3(0)};
}

}  // namespace farol::render
