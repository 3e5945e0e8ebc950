#include "render/materials/material_store.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "render/materials/shader_source.hpp"

namespace farol::render {
namespace {

constexpr std::uint32_t page_size = material_page_size;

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
      bindings_(context.device(), WGPUShaderStage_Fragment, material_bindings(false)),
      shader_bindings_(context.device(), WGPUShaderStage_Fragment, material_bindings(true)) {
  resize(1);
  // Cannot fail, as it has no images and no shader.
  static_cast<void>(prepare({}, {}, Material{}, 0));
  upload(0, 1);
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
        seen_ = {};  // The materials now match no revision of any scene.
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
  SurfaceFeatures features = features_of(source);
  if (with_shader) {
    const Result<SurfaceFeatures> added = shader_features(source.shader.wgsl, describe(index, source));
    if (!added) return added.error();
    features.shader = added->shader;
    features.streams = added->streams;
    features.material = features.material | added->material;
    features.material.set(MaterialFeature::rough, false);
  }

  GpuMaterial& material = materials_[index];
  uniforms_[index] = uniform_of(source);
  if (has_mipmapped_mask(source)) {
    uniforms_[index].mask = textures_.alpha_distribution(images, source.base_color_texture)
                                .coverage_for(source.alpha_cutoff / source.base_color.a);
  }
  Result<gpu::Resources> resources = slot_resources(recorder, images, source, with_shader);
  if (!resources) return resources.error();
  resources->push_back({"materials", pages_[index / page_size]});
  if (with_shader) {
    const Result<gpu::Resources> more = shader_resources(recorder, images, source.shader, material.shader_uniform);
    if (!more) return more.error();
    *resources = *resources + *more;
  }
  material.binding = binding_for(index, *resources, with_shader);
  material.features = features;
  material.brightness = brightness_of(source);
  return {};
}

std::span<GpuMaterial> MaterialStore::page_of(std::uint32_t index) {
  const std::span<GpuMaterial> onward = std::span(materials_).subspan(index - index % page_size);
  return onward.first(std::min<std::size_t>(onward.size(), page_size));
}

std::shared_ptr<const MaterialBinding> MaterialStore::binding_for(std::uint32_t index, const gpu::Resources& resources,
                                                                  bool with_shader) {
  std::vector<gpu::Resource> picked = bindings(with_shader).pick(resources);
  for (const GpuMaterial& other : page_of(index)) {
    if (other.binding && other.binding->resources == picked) return other.binding;
  }
  Owned<WGPUBindGroup> group = bindings(with_shader).make_group(picked);
  return std::make_shared<MaterialBinding>(MaterialBinding{std::move(picked), std::move(group)});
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

Result<gpu::Resources> MaterialStore::slot_resources(const gpu::Recorder& recorder, const Collection<Image>& images,
                                                     const Material& source, bool with_shader) {
  const SlotAssignment assignment = assign_slots(source, images, slot_layout(with_shader));
  gpu::Resources resources{{"texture_locations", uniform_of_locations(assignment.locations)}};
  for (std::size_t i = 0; i < assignment.slots.size(); ++i) {
    const Result<WGPUTextureView> view = textures_.array_view(recorder, images, assignment.slots[i]);
    if (!view) return view.error();
    resources.push_back({slot_names[i].texture, *view});
    resources.push_back({slot_names[i].sampler, textures_.sampler(assignment.slots[i].sampler)});
  }
  return resources;
}

Result<gpu::Resources> MaterialStore::shader_resources(const gpu::Recorder& recorder, const Collection<Image>& images,
                                                       const Shader& shader, gpu::Buffer& uniform) {
  if (!uniform.handle) uniform = context_.make_buffer("shader", Shader::max_uniform_bytes, gpu::uniform_usage);
  std::vector<std::byte> padded = shader.uniforms;
  padded.resize(Shader::max_uniform_bytes);
  context_.write(uniform.get(), 0, padded);
  gpu::Resources resources{{"uniforms", uniform}};
  for (std::size_t i = 0; i < Shader::max_textures; ++i) {
    const ShaderTexture texture = i < shader.textures.size() ? shader.textures[i] : ShaderTexture{};
    const Encoding encoding = texture.srgb ? Encoding::srgb : Encoding::linear;
    const Result<WGPUTextureView> view = textures_.view(recorder, images, texture.image, encoding);
    if (!view) return view.error();
    resources.push_back({shader_texture_names[i].texture, *view});
    resources.push_back({shader_texture_names[i].sampler, textures_.sampler(texture.sampler)});
  }
  return resources;
}

const gpu::Buffer& MaterialStore::uniform_of_locations(const TextureLocations& locations) {
  gpu::Buffer& buffer = location_uniforms_[locations];
  if (buffer.handle) return buffer;
  wgsl::TextureLocations uniform;
  std::ranges::transform(locations, uniform.by_texture.begin(),
                         [](TextureLocation location) { return glm::uvec4(location.slot, location.layer, 0, 0); });
  buffer = context_.make_buffer("texture locations", sizeof uniform, gpu::uniform_usage);
  context_.write(buffer.get(), 0, gpu::bytes_of(uniform));
  return buffer;
}

Result<SurfaceFeatures> MaterialStore::shader_features(const std::string& wgsl, const std::string& description) {
  auto known = features_by_wgsl_.find(wgsl);
  if (known == features_by_wgsl_.end()) {
    if (shaders_.size() == SurfaceFeatures::max_shaders) {
      return Error{
          std::format("its shader is past the limit of {} in a renderer's life", SurfaceFeatures::max_shaders)};
    }
    // This is a plain text search, so that the compiler gets to report a syntax error that hides a hook.
    if (wgsl.find(surface_hook) == std::string::npos && wgsl.find(response_hook) == std::string::npos) {
      return Error{std::format("its shader defines neither {} nor {}", surface_hook, response_hook)};
    }
    shaders_.push_back({wgsl});
    // A shader may read any stream, and make any surface.
    SurfaceFeatures features{.shader = static_cast<std::uint16_t>(shaders_.size()),
                             .material = {MaterialFeature::metal},
                             .streams = all_streams};
    features.material.set(MaterialFeature::custom_surface, declares(wgsl, surface_hook));
    // The extended BRDF is the one that a response can call.
    if (declares(wgsl, response_hook)) {
      features.material = features.material | MaterialFeatures{MaterialFeature::response, MaterialFeature::extended};
    }
    known = features_by_wgsl_.emplace(wgsl, features).first;
  }
  shaders_[known->second.shader - 1].material = description;
  return known->second;
}

}  // namespace farol::render
