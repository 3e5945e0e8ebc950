#include "render/depth_output.hpp"

#include "gpu/shaders.hpp"
#include "render/depth_output.wgsl.hpp"
#include "render/frame_uniform.hpp"

namespace farol::render {

Status check_depth_output(WGPUTexture depth, const Viewport& viewport) {
  const WGPUTextureFormat format = wgpuTextureGetFormat(depth);
  const bool only_depth = format == WGPUTextureFormat_Depth32Float || format == WGPUTextureFormat_Depth24Plus ||
                          format == WGPUTextureFormat_Depth16Unorm;
  if (!only_depth || !(wgpuTextureGetUsage(depth) & WGPUTextureUsage_RenderAttachment) ||
      wgpuTextureGetSampleCount(depth) != 1) {
    return Error{"the target's depth needs a depth format without stencil, the usage RenderAttachment, and one sample"};
  }
  return gpu::check_viewport(viewport, depth);
}

DepthOutput::DepthOutput(WGPUDevice device, const RendererOptions& options)
    : device_(device),
      options_(options),
      bindings_(device, WGPUShaderStage_Fragment, {gpu::Slot::uniform, gpu::depth_slot(options.samples)}) {}

void DepthOutput::draw(const gpu::Recorder& recorder, WGPUTexture target, const Viewport& viewport,
                       const Projection& projection, const gpu::Buffer& frame, const gpu::Texture& depth) {
  const auto* custom = std::get_if<CustomProjection>(&projection);
  const bool reversed = !custom || custom->reversed_depth;
  const WGPUTextureFormat format = wgpuTextureGetFormat(target);
  Owned<WGPURenderPipeline>& pipeline = pipelines_[{format, reversed}];
  if (!pipeline) {
    const auto module = gpu::make_module(
        device_, "depth output", gpu::join({gpu::wgsl_screen_triangle, frame_wgsl(options_), wgsl::depth_output}));
    pipeline = gpu::make_pipeline(device_, {.module = module.get(),
                                            .entry_point = "copy_depth",
                                            .group = bindings_.layout(),
                                            .depth_format = format,
                                            .constants = {gpu::constant("REVERSED", reversed)}});
  }
  const Owned<WGPUTextureView> view = gpu::view_of_level(target, 0);
  gpu::RenderPass(recorder, "depth output",
                  {.depth = view.get(), .depth_access = gpu::Access::keep, .viewport = viewport})
      .fill(pipeline.get(), bindings_.bind({frame, depth}));
}

}  // namespace farol::render
