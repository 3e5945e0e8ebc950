#include "gpu/bindings.hpp"

namespace farol::gpu {

WGPUBindGroupLayoutEntry layout_entry(std::uint32_t binding, WGPUShaderStage stages, Slot slot) {
  WGPUBindGroupLayoutEntry entry{.binding = binding, .visibility = stages};
  const auto texture = [](WGPUTextureSampleType type, bool multisampled) {
    return WGPUTextureBindingLayout{
        .sampleType = type, .viewDimension = WGPUTextureViewDimension_2D, .multisampled = multisampled};
  };
  const auto output = [](WGPUTextureFormat format) {
    return WGPUStorageTextureBindingLayout{
        .access = WGPUStorageTextureAccess_WriteOnly, .format = format, .viewDimension = WGPUTextureViewDimension_2D};
  };
  switch (slot) {
    case Slot::uniform:
    case Slot::stepped_uniform:
      entry.buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = slot == Slot::stepped_uniform};
      break;
    case Slot::storage:
      entry.buffer = {.type = WGPUBufferBindingType_ReadOnlyStorage};
      break;
    case Slot::writable_storage:
      entry.buffer = {.type = WGPUBufferBindingType_Storage};
      break;
    case Slot::texture:
      entry.texture = texture(WGPUTextureSampleType_Float, false);
      break;
    case Slot::cube_texture:
    case Slot::array_texture:
      entry.texture = texture(WGPUTextureSampleType_Float, false);
      entry.texture.viewDimension =
          slot == Slot::cube_texture ? WGPUTextureViewDimension_Cube : WGPUTextureViewDimension_2DArray;
      break;
    case Slot::multisampled_texture:
      entry.texture = texture(WGPUTextureSampleType_UnfilterableFloat, true);
      break;
    case Slot::depth_texture:
    case Slot::multisampled_depth_texture:
      entry.texture = texture(WGPUTextureSampleType_Depth, slot == Slot::multisampled_depth_texture);
      break;
    case Slot::depth_array_texture:
      entry.texture = {.sampleType = WGPUTextureSampleType_Depth, .viewDimension = WGPUTextureViewDimension_2DArray};
      break;
    case Slot::sampler:
      entry.sampler = {.type = WGPUSamplerBindingType_Filtering};
      break;
    case Slot::comparing_sampler:
      entry.sampler = {.type = WGPUSamplerBindingType_Comparison};
      break;
    case Slot::rgba8_output:
      entry.storageTexture = output(WGPUTextureFormat_RGBA8Unorm);
      break;
    case Slot::rgba16_output:
      entry.storageTexture = output(WGPUTextureFormat_RGBA16Float);
      break;
    case Slot::rgba32_output:
      entry.storageTexture = output(WGPUTextureFormat_RGBA32Float);
      break;
  }
  return entry;
}

WGPUBindGroupEntry group_entry(std::uint32_t binding, const Resource& resource) {
  return {.binding = binding,
          .buffer = resource.buffer,
          .size = resource.size == 0 ? WGPU_WHOLE_SIZE : resource.size,
          .sampler = resource.sampler,
          .textureView = resource.view};
}

Owned<WGPUBindGroupLayout> make_layout(WGPUDevice device, WGPUShaderStage stages, const std::vector<Slot>& slots,
                                       std::uint32_t first_binding) {
  std::vector<WGPUBindGroupLayoutEntry> entries(slots.size());
  for (std::uint32_t i = 0; i < slots.size(); ++i) entries[i] = layout_entry(first_binding + i, stages, slots[i]);
  const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = entries.size(), .entries = entries.data()};
  return Owned<WGPUBindGroupLayout>(wgpuDeviceCreateBindGroupLayout(device, &descriptor));
}

Owned<WGPUBindGroup> make_group(WGPUDevice device, WGPUBindGroupLayout layout, std::span<const Resource> resources,
                                std::uint32_t first_binding) {
  std::vector<WGPUBindGroupEntry> entries(resources.size());
  for (std::uint32_t i = 0; i < resources.size(); ++i) entries[i] = group_entry(first_binding + i, resources[i]);
  const WGPUBindGroupDescriptor descriptor{.layout = layout, .entryCount = entries.size(), .entries = entries.data()};
  return Owned<WGPUBindGroup>(wgpuDeviceCreateBindGroup(device, &descriptor));
}

Owned<WGPUPipelineLayout> make_pipeline_layout(WGPUDevice device, const std::vector<WGPUBindGroupLayout>& groups) {
  const WGPUPipelineLayoutDescriptor descriptor{.bindGroupLayoutCount = groups.size(),
                                                .bindGroupLayouts = groups.data()};
  return Owned<WGPUPipelineLayout>(wgpuDeviceCreatePipelineLayout(device, &descriptor));
}

WGPUBindGroup Bindings::bind(const std::vector<Resource>& resources) {
  if (group_ && resources == bound_) return group_.get();
  group_ = make_group(device_, layout(), resources, first_binding_);
  bound_ = resources;
  retained_.clear();
  for (const Resource& resource : resources) {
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
