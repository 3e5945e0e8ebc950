#pragma once
// The standard webgpu.h, and ownership of its objects.

#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif

#include <cstdint>
#include <memory>
#include <string_view>
#include <type_traits>

namespace farol {

struct ReleaseWebGpu {
  void operator()(WGPUAdapter object) const { wgpuAdapterRelease(object); }
  void operator()(WGPUBindGroup object) const { wgpuBindGroupRelease(object); }
  void operator()(WGPUBindGroupLayout object) const { wgpuBindGroupLayoutRelease(object); }
  void operator()(WGPUBuffer object) const { wgpuBufferRelease(object); }
  void operator()(WGPUCommandBuffer object) const { wgpuCommandBufferRelease(object); }
  void operator()(WGPUCommandEncoder object) const { wgpuCommandEncoderRelease(object); }
  void operator()(WGPUComputePassEncoder object) const { wgpuComputePassEncoderRelease(object); }
  void operator()(WGPUComputePipeline object) const { wgpuComputePipelineRelease(object); }
  void operator()(WGPUDevice object) const { wgpuDeviceRelease(object); }
  void operator()(WGPUInstance object) const { wgpuInstanceRelease(object); }
  void operator()(WGPUPipelineLayout object) const { wgpuPipelineLayoutRelease(object); }
  void operator()(WGPUQuerySet object) const { wgpuQuerySetRelease(object); }
  void operator()(WGPUQueue object) const { wgpuQueueRelease(object); }
  void operator()(WGPURenderPassEncoder object) const { wgpuRenderPassEncoderRelease(object); }
  void operator()(WGPURenderPipeline object) const { wgpuRenderPipelineRelease(object); }
  void operator()(WGPUSampler object) const { wgpuSamplerRelease(object); }
  void operator()(WGPUShaderModule object) const { wgpuShaderModuleRelease(object); }
  void operator()(WGPUTexture object) const { wgpuTextureRelease(object); }
  void operator()(WGPUTextureView object) const { wgpuTextureViewRelease(object); }
};

/// Holds one reference to a WebGPU object, as in `Owned<WGPUBuffer> buffer(wgpuDeviceCreateBuffer(...))`.
template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, ReleaseWebGpu>;

inline WGPUStringView to_wgpu(std::string_view text) { return {text.data(), text.size()}; }

inline std::string_view from_wgpu(WGPUStringView text) {
  if (text.data == nullptr) return {};
  return text.length == WGPU_STRLEN ? std::string_view(text.data) : std::string_view(text.data, text.length);
}

/// A rectangle of a texture, in pixels from its top left corner.
struct Viewport {
  std::uint32_t x = 0;
  std::uint32_t y = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  [[nodiscard]] bool empty() const { return width == 0 || height == 0; }
  bool operator==(const Viewport&) const = default;
};

}  // namespace farol
