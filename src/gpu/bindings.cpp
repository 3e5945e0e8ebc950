#include "gpu/bindings.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <stdexcept>

namespace farol::gpu {
namespace {

Binding declare(std::string_view address_space, std::string_view name, std::string_view type,
                const WGPUBindGroupLayoutEntry& entry) {
  return {std::string(name), std::format("var{} {}: {};\n", address_space, name, type), entry};
}

Binding sampled(std::string_view name, std::string_view type, WGPUTextureSampleType sample_type,
                WGPUTextureViewDimension dimension, bool multisampled = false) {
  return declare("", name, type,
                 {.texture = {.sampleType = sample_type, .viewDimension = dimension, .multisampled = multisampled}});
}

}  // namespace

Binding Binding::visible_to(WGPUShaderStage stages) && {
  entry.visibility = stages;
  return std::move(*this);
}

namespace binding {

Binding uniform(std::string_view name, std::string_view type, std::uint64_t min_bytes) {
  return declare("<uniform>", name, type,
                 {.buffer = {.type = WGPUBufferBindingType_Uniform, .minBindingSize = min_bytes}});
}

Binding dynamic_uniform(std::string_view name, std::string_view type) {
  Binding dynamic = uniform(name, type);
  dynamic.entry.buffer.hasDynamicOffset = true;
  return dynamic;
}

Binding storage(std::string_view name, std::string_view type) {
  return declare("<storage>", name, type, {.buffer = {.type = WGPUBufferBindingType_ReadOnlyStorage}});
}

Binding writable_storage(std::string_view name, std::string_view type) {
  return declare("<storage, read_write>", name, type, {.buffer = {.type = WGPUBufferBindingType_Storage}});
}

Binding texture(std::string_view name, std::uint32_t samples) {
  if (samples == 1) return sampled(name, "texture_2d<f32>", WGPUTextureSampleType_Float, WGPUTextureViewDimension_2D);
  return sampled(name, "texture_multisampled_2d<f32>", WGPUTextureSampleType_UnfilterableFloat,
                 WGPUTextureViewDimension_2D, true);
}

Binding integer_texture(std::string_view name) {
  return sampled(name, "texture_2d<u32>", WGPUTextureSampleType_Uint, WGPUTextureViewDimension_2D);
}

Binding cube_texture(std::string_view name) {
  return sampled(name, "texture_cube<f32>", WGPUTextureSampleType_Float, WGPUTextureViewDimension_Cube);
}

Binding array_texture(std::string_view name) {
  return sampled(name, "texture_2d_array<f32>", WGPUTextureSampleType_Float, WGPUTextureViewDimension_2DArray);
}

Binding depth_texture(std::string_view name, std::uint32_t samples) {
  return sampled(name, samples > 1 ? "texture_depth_multisampled_2d" : "texture_depth_2d", WGPUTextureSampleType_Depth,
                 WGPUTextureViewDimension_2D, samples > 1);
}

Binding depth_array_texture(std::string_view name) {
  return sampled(name, "texture_depth_2d_array", WGPUTextureSampleType_Depth, WGPUTextureViewDimension_2DArray);
}

Binding storage_texture(std::string_view name, WGPUTextureFormat format) {
  std::string_view texel = "rgba8unorm";
  if (format == WGPUTextureFormat_RGBA16Float) texel = "rgba16float";
  if (format == WGPUTextureFormat_RGBA32Float) texel = "rgba32float";
  if (format == WGPUTextureFormat_RGBA32Uint) texel = "rgba32uint";
  return declare("", name, std::format("texture_storage_2d<{}, write>", texel),
                 {.storageTexture = {.access = WGPUStorageTextureAccess_WriteOnly,
                                     .format = format,
                                     .viewDimension = WGPUTextureViewDimension_2D}});
}

Binding sampler(std::string_view name) {
  return declare("", name, "sampler", {.sampler = {.type = WGPUSamplerBindingType_Filtering}});
}

Binding nearest_sampler(std::string_view name) {
  return declare("", name, "sampler", {.sampler = {.type = WGPUSamplerBindingType_NonFiltering}});
}

}  // namespace binding

BindingList::BindingList(std::initializer_list<Binding> bindings) {
  for (const Binding& binding : bindings) add(binding);
}

void BindingList::add(Binding binding) {
  if (std::ranges::find(items_, binding.name, &Binding::name) != items_.end()) return;
  binding.entry.binding = static_cast<std::uint32_t>(items_.size());
  items_.push_back(std::move(binding));
}

BindingList BindingList::operator+(const BindingList& more) const {
  BindingList sum = *this;
  for (const Binding& binding : more.items_) sum.add(binding);
  return sum;
}

BindingList BindingList::numbered_from(std::uint32_t first) const {
  BindingList list = *this;
  for (Binding& binding : list.items_) binding.entry.binding = first++;
  return list;
}

BindingList BindingList::numbered_as(const BindingList& whole) const {
  BindingList list = *this;
  for (Binding& binding : list.items_) {
    binding.entry.binding = std::ranges::find(whole.items_, binding.name, &Binding::name)->entry.binding;
  }
  return list;
}

std::string BindingList::wgsl(std::uint32_t group) const {
  std::string declarations;
  for (const Binding& binding : items_) {
    declarations += std::format("@group({}) @binding({}) {}", group, binding.entry.binding, binding.declaration);
  }
  return declarations;
}

Resources operator+(Resources resources, const Resources& more) {
  resources.insert(resources.end(), more.begin(), more.end());
  return resources;
}

Owned<WGPUPipelineLayout> make_pipeline_layout(WGPUDevice device, const std::vector<WGPUBindGroupLayout>& groups) {
  const WGPUPipelineLayoutDescriptor descriptor{.bindGroupLayoutCount = groups.size(),
                                                .bindGroupLayouts = groups.data()};
  return Owned<WGPUPipelineLayout>(wgpuDeviceCreatePipelineLayout(device, &descriptor));
}

Bindings::Bindings(WGPUDevice device, WGPUShaderStage stages, BindingList list)
    : device_(device), list_(std::move(list)) {
  for (const Binding& binding : list_.items()) {
    WGPUBindGroupLayoutEntry& entry = layout_entries_.emplace_back(binding.entry);
    if (entry.visibility == WGPUShaderStage_None) entry.visibility = stages;
  }
  const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = layout_entries_.size(),
                                                 .entries = layout_entries_.data()};
  layout_.reset(wgpuDeviceCreateBindGroupLayout(device, &descriptor));
}

std::vector<Resource> Bindings::pick(const Resources& resources) const {
  std::vector<Resource> picked;
  picked.reserve(list_.items().size());
  const auto latest_first = std::views::reverse(resources);
  for (const Binding& binding : list_.items()) {
    const auto found = std::ranges::find(latest_first, std::string_view(binding.name), &NamedResource::name);
    if (found == latest_first.end()) throw std::logic_error("no resource is named " + binding.name);
    picked.push_back(found->resource);
  }
  return picked;
}

std::vector<WGPUBindGroupEntry> Bindings::entries(const std::vector<Resource>& picked) const {
  std::vector<WGPUBindGroupEntry> entries(picked.size());
  for (std::size_t i = 0; i < picked.size(); ++i) {
    entries[i] = {.binding = layout_entries_[i].binding,
                  .buffer = picked[i].buffer,
                  .size = picked[i].size == 0 ? WGPU_WHOLE_SIZE : picked[i].size,
                  .sampler = picked[i].sampler,
                  .textureView = picked[i].view};
  }
  return entries;
}

Owned<WGPUBindGroup> Bindings::make_group(const std::vector<Resource>& picked) const {
  const std::vector<WGPUBindGroupEntry> filled = entries(picked);
  const WGPUBindGroupDescriptor descriptor{.layout = layout(), .entryCount = filled.size(), .entries = filled.data()};
  return Owned<WGPUBindGroup>(wgpuDeviceCreateBindGroup(device_, &descriptor));
}

WGPUBindGroup Bindings::bind(const Resources& resources) {
  std::vector<Resource> picked = pick(resources);
  if (group_ && picked == bound_) return group_.get();
  group_ = make_group(picked);
  bound_ = std::move(picked);
  retained_.clear();
  for (const Resource& resource : bound_) {
    if (resource.buffer) wgpuBufferAddRef(resource.buffer);
    if (resource.view) wgpuTextureViewAddRef(resource.view);
    retained_.push_back({Owned<WGPUBuffer>(resource.buffer), Owned<WGPUTextureView>(resource.view)});
  }
  return group_.get();
}

void Bindings::release() {
  group_.reset();
  retained_.clear();
}

}  // namespace farol::gpu
