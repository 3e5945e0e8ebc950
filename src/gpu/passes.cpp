#include "gpu/passes.hpp"

#include <algorithm>

#include "gpu/context.hpp"
#include "gpu/shaders.hpp"

namespace farol::gpu {
namespace {

template <class Writes>
std::optional<Writes> timestamp_writes(const Recorder& recorder, std::string_view name) {
  const std::optional<PassTimer::Queries> queries = recorder.timer ? recorder.timer->add_pass(name) : std::nullopt;
  if (!queries) return {};
  return Writes{
      .querySet = queries->set, .beginningOfPassWriteIndex = queries->begin, .endOfPassWriteIndex = queries->end};
}

WGPULoadOp load_op(Access access) { return access == Access::clear ? WGPULoadOp_Clear : WGPULoadOp_Load; }

}  // namespace

void Encoder::State::end_compute() {
  if (compute) wgpuComputePassEncoderEnd(compute.get());
  compute.reset();
}

ComputePass::ComputePass(const Recorder& recorder, std::string_view name) : encoder_(recorder.encoder) {
  Owned<WGPUComputePassEncoder>& open = encoder_.state_->compute;
  if (!open || recorder.timer) {
    const auto writes = timestamp_writes<WGPUComputePassTimestampWrites>(recorder, name);
    const WGPUComputePassDescriptor descriptor{.label = to_wgpu(name), .timestampWrites = writes ? &*writes : nullptr};
    WGPUCommandEncoder encoder = encoder_;
    open.reset(wgpuCommandEncoderBeginComputePass(encoder, &descriptor));
  }
  pass_ = open.get();
}

void ComputePass::bind(std::uint32_t index, WGPUBindGroup group, std::optional<std::uint32_t> dynamic_offset) {
  const std::uint32_t offset = dynamic_offset.value_or(0);
  wgpuComputePassEncoderSetBindGroup(pass_, index, group, dynamic_offset ? 1 : 0, &offset);
}

void ComputePass::run(const Kernel& kernel, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  if (x == 0 || y == 0 || z == 0) return;
  wgpuComputePassEncoderSetPipeline(pass_, kernel.get());
  wgpuComputePassEncoderDispatchWorkgroups(pass_, x, y, z);
}

void ComputePass::run_items(const Kernel& kernel, std::uint32_t count) {
  const std::uint32_t workgroups = divide_up(count, workgroup_size);
  run(kernel, std::min(workgroups, workgroups_per_row), divide_up(workgroups, workgroups_per_row));
}

void ComputePass::run_pixels(const Kernel& kernel, glm::uvec2 size) {
  run(kernel, divide_up(size.x, 8U), divide_up(size.y, 8U));
}

RenderPass::RenderPass(const Recorder& recorder, std::string_view name, const Attachments& attachments) {
  const WGPURenderPassColorAttachment color{.view = attachments.color,
                                            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                            .loadOp = load_op(attachments.color_access),
                                            .storeOp = WGPUStoreOp_Store};
  WGPURenderPassDepthStencilAttachment depth{.view = attachments.depth, .depthReadOnly = true};
  if (attachments.depth_access != Access::read_only) {
    depth = {.view = attachments.depth,
             .depthLoadOp = load_op(attachments.depth_access),
             .depthStoreOp = WGPUStoreOp_Store,
             .depthClearValue = attachments.cleared_depth};
  }
  const auto writes = timestamp_writes<WGPURenderPassTimestampWrites>(recorder, name);
  const WGPURenderPassDescriptor descriptor{.label = to_wgpu(name),
                                            .colorAttachmentCount = attachments.color ? 1U : 0U,
                                            .colorAttachments = &color,
                                            .depthStencilAttachment = attachments.depth ? &depth : nullptr,
                                            .timestampWrites = writes ? &*writes : nullptr};
  pass_.reset(wgpuCommandEncoderBeginRenderPass(recorder.encoder, &descriptor));
  if (attachments.viewport) draw_within(*attachments.viewport);
  if (attachments.scissor) set_scissor(*attachments.scissor);
}

RenderPass::~RenderPass() { wgpuRenderPassEncoderEnd(get()); }

void RenderPass::bind(std::uint32_t index, WGPUBindGroup group, std::optional<std::uint32_t> dynamic_offset) {
  const std::uint32_t offset = dynamic_offset.value_or(0);
  wgpuRenderPassEncoderSetBindGroup(pass_.get(), index, group, dynamic_offset ? 1 : 0, &offset);
}

void RenderPass::draw_within(const Viewport& area) {
  wgpuRenderPassEncoderSetViewport(get(), static_cast<float>(area.x), static_cast<float>(area.y),
                                   static_cast<float>(area.width), static_cast<float>(area.height), 0, 1);
  set_scissor(area);
}

void RenderPass::set_scissor(const Viewport& kept) {
  wgpuRenderPassEncoderSetScissorRect(get(), kept.x, kept.y, kept.width, kept.height);
}

void RenderPass::fill(WGPURenderPipeline pipeline, WGPUBindGroup group, std::uint32_t vertex_count) {
  wgpuRenderPassEncoderSetPipeline(get(), pipeline);
  if (group) bind(0, group);
  wgpuRenderPassEncoderDraw(get(), vertex_count, 1, 0, 0);
}

}  // namespace farol::gpu
