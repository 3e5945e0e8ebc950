#include "render/material_store.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "gpu/shaders.hpp"
#include "render/layer_textures.wgsl.hpp"
#include "render/layers.wgsl.hpp"
#include "render/material.wgsl.hpp"
#include "render/shader_bindings.wgsl.hpp"
#include "render/shader_source.hpp"

namespace farol::render {
namespace {

using gpu::Slot;

constexpr Features srgb_textures{Feature::base_color_texture, Feature::emissive_texture,
                                 Feature::specular_color_texture, Feature::sheen_color_texture};

// For each texture of the layers, which of the samplers of layer_textures.wgsl it reads.
constexpr std::array<std::size_t, material_texture_count - core_texture_count> sampler_of_layer_texture{
    0, 0, 1, 1, 2, 3, 3, 4, 5, 6, 7, 7};
constexpr std::size_t layer_sampler_count = sampler_of_layer_texture.back() + 1;

// Of a stage's 16 textures and 16 samplers, two each stay free. The frame takes four textures and a sampler.
static_assert(core_texture_count + Shader::max_textures + 4 <= 14 &&
              core_texture_count + layer_sampler_count + 1 <= 14);

Encoding encoding_of(std::size_t texture) {
  return srgb_textures.has(texture_feature(texture)) ? Encoding::srgb : Encoding::linear;
}

Owned<WGPUBindGroupLayout> make_material_layout(WGPUDevice device, bool with_shader) {
  std::vector<WGPUBindGroupLayoutEntry> entries;
  const auto add = [&](std::size_t times, std::initializer_list<Slot> slots) {
    for (std::size_t i = 0; i < times * slots.size(); ++i) {
      entries.push_back(gpu::layout_entry(static_cast<std::uint32_t>(entries.size()), WGPUShaderStage_Fragment,
                                          slots.begin()[i % slots.size()]));
    }
  };
  add(1, {Slot::uniform});
  add(core_texture_count, {Slot::texture, Slot::sampler});
  if (with_shader) {
    add(1, {Slot::uniform});
    // Uniforms that are too large then fail with their pipeline, where it is caught, and not at a submit.
    entries.back().buffer.minBindingSize = Shader::max_uniform_bytes;
    add(Shader::max_textures, {Slot::texture, Slot::sampler});
  } else {
    add(2, {Slot::array_texture});
    add(layer_sampler_count, {Slot::sampler});
  }
  const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = entries.size(), .entries = entries.data()};
  return Owned<WGPUBindGroupLayout>(wgpuDeviceCreateBindGroupLayout(device, &descriptor));
}

std::string describe(std::uint32_t index, const Material& material) {
  return std::format("material {} \"{}\"", index - 1, material.name);
}

Status check_images(const Collection<Image>& images, const Material& material) {
  const std::vector<ImageHandle> used = images_of(material);
  const auto stale = std::ranges::find_if(used, [&](ImageHandle image) { return image && !images.find(image); });
  if (stale == used.end()) return {};
  return Error{std::format("its image {} was removed, or is another scene's", stale->index)};
}

}  // namespace

MaterialStore::MaterialStore(gpu::Context& context)
    : context_(context),
      textures_(context),
      layout_(make_material_layout(context.device(), false)),
      shader_layout_(make_material_layout(context.device(), true)) {
  resize(1);
  // Cannot fail, as it has no images and no shader.
  static_cast<void>(prepare({}, {}, Material{}, 0));
  upload(0, 1);
}

std::string MaterialStore::wgsl(bool with_shader) {
  std::string indices =
      gpu::wgsl_constant("TEXTURE_COUNT", material_texture_count) + gpu::wgsl_constant("MATERIAL_PAGE_SIZE", page_size);
  for (std::uint32_t i = 0; i < material_texture_count; ++i) {
    const std::string_view feature = feature_names[static_cast<std::size_t>(texture_feature(i))];
    indices += gpu::wgsl_constant(feature.substr(std::string_view("HAS_").size()), i);
  }
  return gpu::join({indices, wgsl::material, wgsl::layers, with_shader ? wgsl::shader_bindings : wgsl::layer_textures});
}

Features MaterialStore::core_textures() {
  Features features;
  for (std::size_t i = 0; i < core_texture_count; ++i) features.set(texture_feature(i), true);
  return features;
}

Result<bool> MaterialStore::sync(const gpu::Recorder& recorder, const Scene& scene) {
  if (textures_.sync(scene.images)) {
    // A new texture may get the address of an old one.
    for (GpuMaterial& material : std::span(materials_).subspan(1)) material.binding.reset();
    seen_ = {};
  }
  if (scene.materials.revision() == seen_) return false;
  reshaped_ |= seen_.collection != scene.materials.revision().collection;
  resize(scene.materials.slot_count() + 1);
  const std::vector<SlotRange> changes = scene.materials.changes_since(seen_);
  for (const SlotRange range : changes) {
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) {
      const Material& source = scene.materials.slots()[slot];
      GpuMaterial& material = materials_[slot + 1];
      const auto before = std::tuple(material.handle, material.features, material.binding);
      if (Status prepared = prepare(recorder, scene.images, source, slot + 1); !prepared) {
        return prepared.error().within(describe(slot + 1, source));
      }
      material.handle = scene.materials.handle_at(slot);
      reshaped_ |= before != std::tuple(material.handle, material.features, material.binding);
    }
  }
  for (const SlotRange range : bridge_gaps(changes, gpu::write_cost_bytes / sizeof(MaterialUniform))) {
    upload(range.first + 1, range.end() + 1);
  }
  seen_ = scene.materials.revision();
  return std::exchange(reshaped_, false);
}

void MaterialStore::resize(std::uint32_t count) {
  materials_.resize(count);
  uniforms_.resize(count);
  pages_.resize(gpu::divide_up(count, page_size));
  for (gpu::Buffer& page : pages_) {
    context_.fit(page, "materials", page_size * sizeof(MaterialUniform), gpu::uniform_usage);
  }
}

Status MaterialStore::prepare(const gpu::Recorder& recorder, const Collection<Image>& images, const Material& source,
                              std::uint32_t index) {
  if (Status valid = check_images(images, source); !valid) return valid;
  const bool with_shader = !source.shader.wgsl.empty();
  Features features = features_of(source);
  if (with_shader) {
    const Result<Features> added = shader_features(source.shader.wgsl, describe(index, source));
    if (!added) return added.error();
    features = (features | *added) & ~Features{Feature::rough};
  }

  GpuMaterial& material = materials_[index];
  MaterialUniform& uniform = uniforms_[index] = uniform_of(source);
  Resources resources{pages_[index / page_size]};
  const auto textures = textures_of(source);
  for (std::size_t i = 0; i < core_texture_count; ++i) {
    bind_image(recorder, images, {textures[i].texture->image, textures[i].texture->sampler}, encoding_of(i), resources);
  }
  if (with_shader) {
    bind_shader(recorder, images, source.shader, material.shader_uniform, resources);
  } else {
    bind_layers(recorder, images, source, uniform, resources);
  }
  material.binding = binding_for(index, std::move(resources), with_shader);
  material.features = features;
  material.brightness = brightness_of(source);
  return {};
}

std::span<GpuMaterial> MaterialStore::page_of(std::uint32_t index) {
  const std::span<GpuMaterial> onward = std::span(materials_).subspan(index - index % page_size);
  return onward.first(std::min<std::size_t>(onward.size(), page_size));
}

std::shared_ptr<const MaterialBinding> MaterialStore::binding_for(std::uint32_t index, Resources resources,
                                                                  bool with_shader) {
  for (const GpuMaterial& other : page_of(index)) {
    if (other.binding && other.binding->resources == resources) return other.binding;
  }
  Owned<WGPUBindGroup> group = gpu::make_group(context_.device(), layout(with_shader), resources);
  return std::make_shared<MaterialBinding>(MaterialBinding{std::move(resources), std::move(group)});
}

void MaterialStore::upload(std::uint32_t first, std::uint32_t end) {
  for (std::uint32_t start = first - first % page_size; start < end; start += page_size) {
    const std::uint32_t from = std::max(start, first);
    context_.write(pages_[start / page_size].get(), (from - start) * sizeof(MaterialUniform),
                   std::as_bytes(std::span(uniforms_).subspan(from, std::min(start + page_size, end) - from)));
    const std::span<GpuMaterial> page = page_of(start);
    for (GpuMaterial& material : page) {
      const auto alike = std::ranges::find(page, material.binding, &GpuMaterial::binding);
      material.first_alike = start + static_cast<std::uint32_t>(alike - page.begin());
    }
  }
}

void MaterialStore::bind_image(const gpu::Recorder& recorder, const Collection<Image>& images,
                               const SampledImage& image, Encoding encoding, Resources& resources) {
  resources.emplace_back(textures_.view(recorder, images, image.image, encoding));
  resources.emplace_back(textures_.sampler(image.sampler));
}

void MaterialStore::bind_layers(const gpu::Recorder& recorder, const Collection<Image>& images, const Material& source,
                                MaterialUniform& uniform, Resources& resources) {
  const auto textures = textures_of(source);
  std::array<std::vector<SampledImage>, 2> arrays;
  std::array<Sampler, layer_sampler_count> samplers;
  // Backwards, so that a pair has the sampler of its first texture.
  for (std::size_t i = textures.size(); i-- > core_texture_count;) {
    const Texture& texture = *textures[i].texture;
    if (!texture.image) continue;
    std::vector<SampledImage>& array = arrays[static_cast<std::size_t>(encoding_of(i))];
    const auto layer = std::ranges::find(array, texture.image, &SampledImage::image);
    uniform.mappings[i][1].w = static_cast<float>(layer - array.begin());
    if (layer == array.end()) array.push_back({texture.image, texture.sampler});
    samplers[sampler_of_layer_texture[i - core_texture_count]] = texture.sampler;
  }
  for (const Encoding encoding : {Encoding::linear, Encoding::srgb}) {
    resources.emplace_back(
        textures_.array_view(recorder, images, arrays[static_cast<std::size_t>(encoding)], encoding));
  }
  for (const Sampler& sampler : samplers) resources.emplace_back(textures_.sampler(sampler));
}

void MaterialStore::bind_shader(const gpu::Recorder& recorder, const Collection<Image>& images, const Shader& shader,
                                gpu::Buffer& uniform, Resources& resources) {
  if (!uniform.handle) uniform = context_.make_buffer("shader", Shader::max_uniform_bytes, gpu::uniform_usage);
  std::vector<std::byte> padded = shader.uniforms;
  padded.resize(Shader::max_uniform_bytes);
  context_.write(uniform.get(), 0, padded);
  resources.emplace_back(uniform);
  for (std::size_t i = 0; i < Shader::max_textures; ++i) {
    const ShaderTexture texture = i < shader.textures.size() ? shader.textures[i] : ShaderTexture{};
    bind_image(recorder, images, {texture.image, texture.sampler}, texture.srgb ? Encoding::srgb : Encoding::linear,
               resources);
  }
}

Result<Features> MaterialStore::shader_features(const std::string& wgsl, const std::string& description) {
  auto known = features_by_wgsl_.find(wgsl);
  if (known == features_by_wgsl_.end()) {
    if (shaders_.size() == Features::max_shaders) {
      return Error{std::format("its shader is past the limit of {} in a renderer's life", Features::max_shaders)};
    }
    // By plain search, so that a syntax error which hides a hook is left for the compiler to name.
    if (wgsl.find(surface_hook) == std::string::npos && wgsl.find(response_hook) == std::string::npos) {
      return Error{std::format("its shader defines neither {} nor {}", surface_hook, response_hook)};
    }
    shaders_.push_back({wgsl});
    // A shader may read any stream, and make any surface.
    Features features = stream_features | Features{Feature::shader, Feature::metal} |
                        Features::of_shader(static_cast<std::uint32_t>(shaders_.size()));
    // The layered BRDF is the one that a response can call.
    if (declares(wgsl, response_hook)) features = features | Features{Feature::response, Feature::layered};
    known = features_by_wgsl_.emplace(wgsl, features).first;
  }
  shaders_[known->second.shader() - 1].material = description;
  return known->second;
}

}  // namespace farol::render
