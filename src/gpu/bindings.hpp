#pragma once
// Bind groups whose bindings are numbered in the order given.

#include <cstdint>
#include <span>
#include <vector>

#include "gpu/context.hpp"

namespace farol::gpu {

enum class Slot : std::uint8_t {
  uniform,
  stepped_uniform,  ///< With a dynamic offset.
  storage,
  writable_storage,
  texture,
  cube_texture,
  array_texture,
  multisampled_texture,
  depth_texture,
  multisampled_depth_texture,
  depth_array_texture,
  sampler,
  comparing_sampler,
  // Written by a compute shader.
  rgba8_output,
  rgba16_output,
  rgba32_output,
};

inline Slot texture_slot(std::uint32_t samples) { return samples > 1 ? Slot::multisampled_texture : Slot::texture; }
inline Slot depth_slot(std::uint32_t samples) {
  return samples > 1 ? Slot::multisampled_depth_texture : Slot::depth_texture;
}

struct Resource {
  Resource(const Buffer& whole) : buffer(whole.get()) {}
  Resource(WGPUBuffer from, std::uint64_t bytes = WGPU_WHOLE_SIZE) : buffer(from), size(bytes) {}
  Resource(const Texture& texture) : view(texture.view.get()) {}
  Resource(WGPUTextureView texture) : view(texture) {}
  Resource(WGPUSampler filter) : sampler(filter) {}

  WGPUBuffer buffer = nullptr;
  std::uint64_t size = 0;
  WGPUTextureView view = nullptr;
  WGPUSampler sampler = nullptr;

  bool operator==(const Resource&) const = default;
};

WGPUBindGroupLayoutEntry layout_entry(std::uint32_t binding, WGPUShaderStage stages, Slot slot);
WGPUBindGroupEntry group_entry(std::uint32_t binding, const Resource& resource);

Owned<WGPUBindGroupLayout> make_layout(WGPUDevice device, WGPUShaderStage stages, const std::vector<Slot>& slots,
                                       std::uint32_t first_binding = 0);
Owned<WGPUBindGroup> make_group(WGPUDevice device, WGPUBindGroupLayout layout, std::span<const Resource> resources,
                                std::uint32_t first_binding = 0);
Owned<WGPUPipelineLayout> make_pipeline_layout(WGPUDevice device, const std::vector<WGPUBindGroupLayout>& groups);

/// A layout and its bind group, which is made again only when a resource differs.
class Bindings {
 public:
  Bindings(WGPUDevice device, WGPUShaderStage stages, const std::vector<Slot>& slots, std::uint32_t first_binding = 0)
      : device_(device), first_binding_(first_binding), layout_(make_layout(device, stages, slots, first_binding)) {}

  [[nodiscard]] WGPUBindGroupLayout layout() const { return layout_.get(); }
  WGPUBindGroup bind(const std::vector<Resource>& resources);
  /// Lets go of the group, and so of its resources.
  void release();

 private:
  /// A handle's address could otherwise be given to a new resource, and hide the change.
  struct Retained {
    Owned<WGPUBuffer> buffer;
    Owned<WGPUTextureView> view;
  };

  WGPUDevice device_;
  std::uint32_t first_binding_;
  Owned<WGPUBindGroupLayout> layout_;
  Owned<WGPUBindGroup> group_;
  std::vector<Resource> bound_;
  std::vector<Retained> retained_;
};

}  // namespace farol::gpu
