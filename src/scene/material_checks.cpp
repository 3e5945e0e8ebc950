#include <format>

#include "core/checks.hpp"
#include "scene/material_textures.hpp"

namespace farol {
namespace {

// These limits are far beyond any real material, yet small enough that shaders stay finite.
constexpr float highest_ior = 1e4F;
constexpr float thickest_film_nm = 1e6F;

Status check_textures(const Material& material) {
  const auto textures = textures_of(material);
  for (std::size_t i = 0; i < textures.size(); ++i) {
    const auto [name, texture] = textures[i];
    const Status valid = first_error({check_range("UV set", static_cast<float>(texture->uv_set), 0, 3),
                                      check_finite("transform", glm::mat4(texture->image_from_uv))});
    if (!valid) return valid.error().within(name);
    if (i >= core_texture_count && texture->image && !material.shader.wgsl.empty()) {
      return Error{std::format("its {} needs a binding that its shader's own textures take", name)};
    }
  }
  return {};
}

Status check_layers(const Material& material) {
  const Transmission& transmission = material.transmission;
  const Iridescence& film = material.iridescence;
  return first_error({
      material.specular.ior == 0 ? Status() : check_range("IOR", material.specular.ior, 1, highest_ior),
      check_range("specular", material.specular.strength, 0, 1),
      check_range("specular color", material.specular.color, 0),
      check_range("clearcoat", material.clearcoat.strength, 0, 1),
      check_range("clearcoat roughness", material.clearcoat.roughness, 0, 1),
      check_finite("clearcoat normal scale", material.clearcoat.normal_scale),
      check_range("sheen color", material.sheen.color, 0, 1),
      check_range("sheen roughness", material.sheen.roughness, 0, 1),
      check_range("transmission", transmission.strength, 0, 1),
      check_range("thickness", transmission.thickness, 0),
      check_range("attenuation color", transmission.attenuation_color, 0, 1),
      check_range("attenuation distance", transmission.attenuation_distance, 1e-20F),
      check_range("anisotropy", material.anisotropy.strength, 0, 1),
      check_finite("anisotropy rotation", material.anisotropy.rotation),
      check_range("iridescence", film.strength, 0, 1),
      check_range("iridescence IOR", film.ior, 1, highest_ior),
      check_range("iridescence thickness", glm::vec2(film.least_thickness_nm, film.thickness_nm), 0, thickest_film_nm),
  });
}

Status check(const Shader& shader) {
  if (shader.uniforms.size() > Shader::max_uniform_bytes) {
    return Error{std::format("its shader's {} bytes of uniforms are past the limit of {}", shader.uniforms.size(),
                             Shader::max_uniform_bytes)};
  }
  if (shader.textures.size() <= Shader::max_textures) return {};
  return Error{
      std::format("its shader's {} textures are past the limit of {}", shader.textures.size(), Shader::max_textures)};
}

}  // namespace

Status check(const Material& material) {
  return first_error({
      check_range("base color", material.base_color, 0, 1),
      check_range("metallic", material.metallic, 0, 1),
      check_range("roughness", material.roughness, 0, 1),
      check_range("emissive", material.emissive, 0),
      check_finite("normal scale", material.normal_scale),
      check_range("occlusion strength", material.occlusion_strength, 0, 1),
      check_range("alpha cutoff", material.alpha_cutoff, 0),
      check_layers(material),
      check_textures(material),
      check(material.shader),
  });
}

}  // namespace farol
