#include "io/gltf/material/material_animation.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "io/gltf/material/uv_transform.hpp"

namespace farol::io::gltf {
namespace {

constexpr float unbounded = std::numeric_limits<float>::max();

/// An animatable number or vector of a material.
struct Factor {
  std::string_view path;  ///< Inside a glTF material.
  std::span<float> numbers;
  // The valid range. Values are clamped to it, since a spline may overshoot its keys.
  float low = 0;
  float high = 1;
};

/// An animatable texture transform of a material, by the path of its glTF `textureInfo`.
using TextureSlot = std::pair<std::string_view, Texture*>;

std::span<float> numbers(float& value) { return {&value, 1}; }
template <glm::length_t N>
std::span<float> numbers(glm::vec<N, float>& value) {
  return {glm::value_ptr(value), N};
}

/// Whether the material was read from KHR_materials_pbrSpecularGlossiness.
bool is_glossy(const Material& material) { return material.glossiness_in_alpha; }

/// The factors that a material stores unchanged. A path that its model does not use is left out, as at rest.
std::vector<Factor> factors_of(Material& material) {
  std::vector<Factor> factors{
      {"alphaCutoff", numbers(material.alpha_cutoff), 0, unbounded},
      {"normalTexture/scale", numbers(material.normal_scale), -unbounded, unbounded},
      {"occlusionTexture/strength", numbers(material.occlusion_strength)},
  };
  const std::initializer_list<Factor> specular_glossiness{
      {"extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor", numbers(material.base_color)},
      {"extensions/KHR_materials_pbrSpecularGlossiness/specularFactor", numbers(material.specular.color)},
  };
  const std::initializer_list<Factor> metallic_roughness{
      {"extensions/KHR_materials_anisotropy/anisotropyRotation", numbers(material.anisotropy.rotation), -unbounded,
       unbounded},
      {"extensions/KHR_materials_anisotropy/anisotropyStrength", numbers(material.anisotropy.strength)},
      {"extensions/KHR_materials_clearcoat/clearcoatFactor", numbers(material.clearcoat.strength)},
      {"extensions/KHR_materials_clearcoat/clearcoatNormalTexture/scale", numbers(material.clearcoat.normal_scale),
       -unbounded, unbounded},
      {"extensions/KHR_materials_clearcoat/clearcoatRoughnessFactor", numbers(material.clearcoat.roughness)},
      {"extensions/KHR_materials_iridescence/iridescenceFactor", numbers(material.iridescence.strength)},
      {"extensions/KHR_materials_iridescence/iridescenceIor", numbers(material.iridescence.ior), 1, unbounded},
      {"extensions/KHR_materials_iridescence/iridescenceThicknessMaximum", numbers(material.iridescence.thickness_nm),
       0, unbounded},
      {"extensions/KHR_materials_iridescence/iridescenceThicknessMinimum",
       numbers(material.iridescence.least_thickness_nm), 0, unbounded},
      {"extensions/KHR_materials_sheen/sheenColorFactor", numbers(material.sheen.color)},
      {"extensions/KHR_materials_sheen/sheenRoughnessFactor", numbers(material.sheen.roughness)},
      {"extensions/KHR_materials_specular/specularColorFactor", numbers(material.specular.color), 0, unbounded},
      {"extensions/KHR_materials_specular/specularFactor", numbers(material.specular.strength)},
      {"extensions/KHR_materials_transmission/transmissionFactor", numbers(material.transmission.strength)},
      {"extensions/KHR_materials_volume/attenuationColor", numbers(material.transmission.attenuation_color)},
      {"extensions/KHR_materials_volume/attenuationDistance", numbers(material.transmission.attenuation_distance),
       1e-9F, unbounded},
      {"extensions/KHR_materials_volume/thicknessFactor", numbers(material.transmission.thickness), 0, unbounded},
      {"pbrMetallicRoughness/baseColorFactor", numbers(material.base_color)},
      {"pbrMetallicRoughness/metallicFactor", numbers(material.metallic)},
      {"pbrMetallicRoughness/roughnessFactor", numbers(material.roughness)},
  };
  factors.insert(factors.end(), is_glossy(material) ? specular_glossiness : metallic_roughness);
  return factors;
}

std::vector<TextureSlot> textures_of(Material& material) {
  std::vector<TextureSlot> textures{
      {"emissiveTexture", &material.emissive_texture},
      {"normalTexture", &material.normal_texture},
      {"occlusionTexture", &material.occlusion_texture},
  };
  const std::initializer_list<TextureSlot> specular_glossiness{
      {"extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture", &material.base_color_texture},
      {"extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture", &material.specular.color_texture},
      {"extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture",
       &material.metallic_roughness_texture},
  };
  const std::initializer_list<TextureSlot> metallic_roughness{
      {"extensions/KHR_materials_anisotropy/anisotropyTexture", &material.anisotropy.texture},
      {"extensions/KHR_materials_clearcoat/clearcoatNormalTexture", &material.clearcoat.normal_texture},
      {"extensions/KHR_materials_clearcoat/clearcoatRoughnessTexture", &material.clearcoat.roughness_texture},
      {"extensions/KHR_materials_clearcoat/clearcoatTexture", &material.clearcoat.strength_texture},
      {"extensions/KHR_materials_iridescence/iridescenceTexture", &material.iridescence.strength_texture},
      {"extensions/KHR_materials_iridescence/iridescenceThicknessTexture", &material.iridescence.thickness_texture},
      {"extensions/KHR_materials_sheen/sheenColorTexture", &material.sheen.color_texture},
      {"extensions/KHR_materials_sheen/sheenRoughnessTexture", &material.sheen.roughness_texture},
      {"extensions/KHR_materials_specular/specularColorTexture", &material.specular.color_texture},
      {"extensions/KHR_materials_specular/specularTexture", &material.specular.strength_texture},
      {"extensions/KHR_materials_transmission/transmissionTexture", &material.transmission.strength_texture},
      {"extensions/KHR_materials_volume/thicknessTexture", &material.transmission.thickness_texture},
      {"pbrMetallicRoughness/baseColorTexture", &material.base_color_texture},
      {"pbrMetallicRoughness/metallicRoughnessTexture", &material.metallic_roughness_texture},
  };
  textures.insert(textures.end(), is_glossy(material) ? specular_glossiness : metallic_roughness);
  return textures;
}

Json member_at(Json object, std::string_view path) {
  const std::size_t slash = path.find('/');
  const Json member = object[path.substr(0, slash)];
  return slash == std::string_view::npos ? member : member_at(member, path.substr(slash + 1));
}

/// Gathers the edits that make up one material's binding.
class MaterialAnimation {
 public:
  MaterialAnimation(const Table& materials, Animator& animator, std::uint32_t index)
      : materials_(&materials), animator_(&animator), index_(index) {}

  void add_factor(std::size_t place, const Factor& factor) {
    const Variable driven = variable(factor.path, static_cast<std::uint32_t>(factor.numbers.size()));
    if (driven.count == 0) return;
    edits_.emplace_back([=](Material& material, const Moment& moment) {
      const Factor now = factors_of(material)[place];
      moment.overlay(driven, now.numbers.data());
      for (float& number : now.numbers) number = std::clamp(number, now.low, now.high);
    });
  }

  void add_uv_transform(std::size_t place, std::string_view texture_path) {
    const std::string path = std::string(texture_path) + "/extensions/KHR_texture_transform";
    const Variable offset = variable(path + "/offset", 2);
    const Variable rotation = variable(path + "/rotation", 1);
    const Variable scale = variable(path + "/scale", 2);
    if (offset.count + rotation.count + scale.count == 0) return;
    const UvTransform rest = read_uv_transform(member_at((*materials_)[index_], path));
    edits_.emplace_back([=](Material& material, const Moment& moment) {
      const UvTransform now{moment.value_or(offset, rest.offset), moment.value_or(rotation, rest.rotation),
                            moment.value_or(scale, rest.scale)};
      textures_of(material)[place].second->image_from_uv = now.image_from_uv();
    });
  }

  void add_emission() {
    constexpr std::string_view strength_path = "extensions/KHR_materials_emissive_strength/emissiveStrength";
    const Variable color = variable("emissiveFactor", 3);
    const Variable strength = variable(strength_path, 1);
    if (color.count + strength.count == 0) return;
    const glm::vec3 rest_color = (*materials_)[index_]["emissiveFactor"].numbers(glm::dvec3(0));
    const float rest_strength = member_at((*materials_)[index_], strength_path).real(1);
    edits_.emplace_back([=](Material& material, const Moment& moment) {
      material.emissive =
          glm::max(moment.value_or(color, rest_color), 0.0F) * std::max(moment.value_or(strength, rest_strength), 0.0F);
    });
  }

  void add_glossiness() {
    const Variable glossiness = variable("extensions/KHR_materials_pbrSpecularGlossiness/glossinessFactor", 1);
    if (glossiness.count == 0) return;
    edits_.emplace_back([=](Material& material, const Moment& moment) {
      material.roughness = 1 - std::clamp(moment.value_or(glossiness, 1 - material.roughness), 0.0F, 1.0F);
    });
  }

  /// An index of refraction is at least 1, except for the special value 0.
  void add_ior() {
    const Variable ior = variable("extensions/KHR_materials_ior/ior", 1);
    if (ior.count == 0) return;
    edits_.emplace_back([=](Material& material, const Moment& moment) {
      const float now = moment.value_or(ior, material.specular.ior);
      material.specular.ior = now == 0 ? 0 : std::max(now, 1.0F);
    });
  }

  Rig::Binding binding(MaterialHandle handle, const Material& rest) && {
    return {.variables = std::move(variables_),
            .apply = [handle, rest, edits = std::move(edits_)](Scene& scene, const Moment& moment) {
              Material material = rest;
              for (const auto& edit : edits) edit(material, moment);
              return scene.materials.find(handle) ? scene.materials.set(handle, std::move(material)) : Status();
            }};
  }

 private:
  Variable variable(std::string_view path, std::uint32_t count) {
    const Variable found = animator_->variable(*materials_, index_, path, count);
    if (found.count > 0) variables_.push_back(found);
    return found;
  }

  const Table* materials_;
  Animator* animator_;
  std::uint32_t index_;
  std::vector<Variable> variables_;
  std::vector<std::function<void(Material&, const Moment&)>> edits_;
};

}  // namespace

void animate_material(const Document& document, Animator& animator, std::uint32_t index, MaterialHandle handle,
                      const Material& rest) {
  if (!animator.targets(document.materials, index)) return;
  MaterialAnimation animation(document.materials, animator, index);
  Material material = rest;
  const std::vector factors = factors_of(material);
  const std::vector textures = textures_of(material);
  for (std::size_t i = 0; i < factors.size(); ++i) animation.add_factor(i, factors[i]);
  for (std::size_t i = 0; i < textures.size(); ++i) animation.add_uv_transform(i, textures[i].first);
  if (!rest.unlit) animation.add_emission();
  if (is_glossy(rest)) {
    animation.add_glossiness();
  } else {
    animation.add_ior();
  }
  animator.rig().bindings.push_back(std::move(animation).binding(handle, rest));
}

}  // namespace farol::io::gltf
