// The functions that begin a pass. They are called in every frame, so their descriptors go to JavaScript as numbers and
// not as JSON.

#include <cstddef>
#include <cstdint>
#include <span>

#include "farol/webgpu.hpp"

// In webgpu.js. The first four fill in the descriptor that the next pass begins with.
extern "C" {
void farol_describe_pass(const char* label, std::size_t label_size, WGPUQuerySet occlusion);
void farol_time_pass(WGPUQuerySet queries, std::uint32_t beginning, std::uint32_t end);
void farol_attach_color(WGPUTextureView view, std::uint32_t depth_slice, WGPUTextureView resolve_target,
                        WGPULoadOp load, WGPUStoreOp store, double red, double green, double blue, double alpha);
void farol_attach_depth(WGPUTextureView view, WGPULoadOp load, WGPUStoreOp store, float clear_value, bool read_only);
WGPUComputePassEncoder farol_begin_compute_pass(WGPUCommandEncoder encoder);
WGPURenderPassEncoder farol_begin_render_pass(WGPUCommandEncoder encoder);
}

namespace {

static_assert(WGPULoadOp_Load == 1 && WGPULoadOp_Clear == 2 && WGPUStoreOp_Store == 1 && WGPUStoreOp_Discard == 2,
              "webgpu.js lists their words in this order");

void describe(const auto& pass, WGPUQuerySet occlusion = nullptr) {
  const std::string_view label = farol::from_wgpu(pass.label);
  farol_describe_pass(label.data(), label.size(), occlusion);
  if (const auto* writes = pass.timestampWrites) {
    farol_time_pass(writes->querySet, writes->beginningOfPassWriteIndex, writes->endOfPassWriteIndex);
  }
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): those of the header are in another style.

WGPUComputePassEncoder wgpuCommandEncoderBeginComputePass(WGPUCommandEncoder encoder,
                                                          const WGPUComputePassDescriptor* descriptor) {
  describe(descriptor ? *descriptor : WGPUComputePassDescriptor{});
  return farol_begin_compute_pass(encoder);
}

/// Stencil is not supported, since farol does not use it.
WGPURenderPassEncoder wgpuCommandEncoderBeginRenderPass(WGPUCommandEncoder encoder,
                                                        const WGPURenderPassDescriptor* descriptor) {
  describe(*descriptor, descriptor->occlusionQuerySet);
  for (const auto& color : std::span(descriptor->colorAttachments, descriptor->colorAttachmentCount)) {
    const auto [red, green, blue, alpha] = color.clearValue;
    farol_attach_color(color.view, color.depthSlice, color.resolveTarget, color.loadOp, color.storeOp, red, green, blue,
                       alpha);
  }
  if (const auto* depth = descriptor->depthStencilAttachment) {
    farol_attach_depth(depth->view, depth->depthLoadOp, depth->depthStoreOp, depth->depthClearValue,
                       depth->depthReadOnly != 0);
  }
  return farol_begin_render_pass(encoder);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
