#include "render/material_store.hpp"

#include <algorithm>
#include <format>
#include <glm/gtc/matrix_access.hpp>
#include <utility>

#include "gpu/shaders.hpp"
#include "render/material.wgsl.hpp"

namespace farol::render {
namespace {

struct TextureUse {
  Texture Material::* texture;
  Feature feature;
  Encoding encoding;
};

// In the order of material.wgsl's bindings.
constexpr std::array texture_uses{
    TextureUse{&Material::base_color_texture, Feature::base_color_texture, Encoding::srgb},
    TextureUse{&Material::metallic_roughness_texture, Feature::metallic_roughness_texture, Encoding::linear},
    TextureUse{&Material::normal_texture, Feature::normal_texture, Encoding::linear},
    TextureUse{&Material::occlusion_texture, Feature::occlusion_texture, Encoding::linear},
    TextureUse{&Material::emissive_texture, Feature::emissive_texture, Encoding::srgb}};

/// Material in material.wgsl.
struct MaterialUniform {
  glm::vec4 base_color;
  glm::vec3 emissive;
  float alpha_cutoff;
  float metallic;
  float roughness;
  float normal_scale;
  float occlusion_strength;
  std::array<glm::mat2x4, texture_uses.size()> mappings;
};
static_assert(sizeof(MaterialUniform) == 208 && offsetof(MaterialUniform, mappings) == 48);

std::vector<gpu::Slot> material_slots() {
  std::vector slots{gpu::Slot::uniform};
  for (std::size_t i = 0; i < texture_uses.size(); ++i)
    slots.insert(slots.end(), {gpu::Slot::texture, gpu::Slot::sampler});
  return slots;
}

Features features_of(const Material& material) {
  Features features{Feature::normals, Feature::colors};
  for (const TextureUse& use : texture_uses) {
    const Texture& texture = material.*use.texture;
    if (!texture.image) continue;
    features = features | Features{use.feature, texture.uv_set == 0 ? Feature::uv0 : Feature::uv1};
  }
  features.set(Feature::tangents, features.has(Feature::normal_texture));
  features.set(Feature::metal, material.metallic > 0);
  features.set(Feature::rough, material.roughness >= 0.25F && !material.metallic_roughness_texture.image);
  features.set(Feature::unlit, material.unlit);
  features.set(Feature::masked, material.alpha_mode == AlphaMode::mask);
  features.set(Feature::blended, material.alpha_mode == AlphaMode::blend);
  features.set(Feature::double_sided, material.double_sided);
  return features;
}

Brightness brightness_of(const Material& material) {
  // An unlit colour is meant to be shown as it is.
  if (material.unlit) return {.glow_nits = 1};
  const float glow_nits = std::max({material.emissive.r, material.emissive.g, material.emissive.b});
  return {glow_nits, glow_nits == 0 || glm::vec3(material.base_color) != glm::vec3(0)};
}

}  // namespace

MaterialStore::MaterialStore(gpu::Context& context)
    : context_(context),
      textures_(context),
      layout_(gpu::make_layout(context.device(), WGPUShaderStage_Fragment, material_slots())),
      materials_(1) {
  // Cannot fail, as it has no images.
  static_cast<void>(upload({}, {}, Material{}, materials_[0]));
}

std::string MaterialStore::wgsl() { return std::string(wgsl::material); }

Features MaterialStore::all_textures() {
  Features features;
  for (const TextureUse& use : texture_uses) features.set(use.feature, true);
  return features;
}

Result<bool> MaterialStore::sync(const gpu::Recorder& recorder, const Scene& scene) {
  if (textures_.sync(scene.images)) seen_ = {};
  if (scene.materials.revision() == seen_) return false;
  reshaped_ |= seen_.collection != scene.materials.revision().collection;
  materials_.resize(scene.materials.slot_count() + 1);
  for (const SlotRange range : scene.materials.changes_since(seen_)) {
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) {
      const Material& source = scene.materials.slots()[slot];
      GpuMaterial& material = materials_[slot + 1];
      const MaterialHandle handle = scene.materials.handle_at(slot);
      const auto before = std::tuple(material.handle, material.features, material.brightness);
      if (Status uploaded = upload(recorder, scene.images, source, material); !uploaded) {
        return uploaded.error().within(std::format("material {} \"{}\"", slot, source.name));
      }
      material.handle = handle;
      reshaped_ |= before != std::tuple(material.handle, material.features, material.brightness);
    }
  }
  seen_ = scene.materials.revision();
  return std::exchange(reshaped_, false);
}

Status MaterialStore::upload(const gpu::Recorder& recorder, const Collection<Image>& images, const Material& source,
                             GpuMaterial& material) {
  MaterialUniform uniform{.base_color = source.base_color,
                          .emissive = source.emissive,
                          .alpha_cutoff = source.alpha_cutoff,
                          .metallic = source.metallic,
                          .roughness = source.roughness,
                          // So that a general shader, which reads the stand-in texture, leaves the normal alone.
                          .normal_scale = source.normal_texture.image ? source.normal_scale : 0,
                          .occlusion_strength = source.occlusion_strength};
  if (!material.uniform.handle) material.uniform = context_.make_buffer("material", sizeof uniform, gpu::uniform_usage);
  std::vector<gpu::Resource> resources{material.uniform};
  for (std::size_t i = 0; i < texture_uses.size(); ++i) {
    const Texture& texture = source.*texture_uses[i].texture;
    const Image* image = images.find(texture.image);
    if (texture.image && !image)
      return Error{std::format("its image {} was removed, or is another scene's", texture.image.index)};
    resources.emplace_back(image ? textures_.view(recorder, texture.image.index, *image, texture_uses[i].encoding)
                                 : textures_.white());
    resources.emplace_back(textures_.sampler(texture.sampler));
    uniform.mappings[i] = {glm::vec4(glm::row(texture.image_from_uv, 0), texture.uv_set),
                           glm::vec4(glm::row(texture.image_from_uv, 1), 0)};
  }
  context_.write(material.uniform.get(), 0, gpu::bytes_of(uniform));
  material.group = gpu::make_group(context_.device(), layout(), resources);
  material.features = features_of(source);
  material.brightness = brightness_of(source);
  return {};
}

}  // namespace farol::render
