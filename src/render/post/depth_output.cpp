#include "render/post/depth_output.hpp"

#include "gpu/shaders.hpp"
#include "render/post/depth_output.wgsl.hpp"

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

DepthOutput::DepthOutput(gpu::Context& context, const RendererOptions& options)
    : device_(context.device()),
      samples_(options.samples),
      target_origin_(context, "depth output"),
      bindings_(device_, WGPUShaderStage_Fragment,
                {gpu::binding::uniform("target_origin", "vec2u"), gpu::binding::depth_texture("depth", samples_)}) {}

void DepthOutput::record(const DrawContext& context, WGPUTexture target) {
  if (!target) return;
  const auto* custom = std::get_if<CustomProjection>(&context.view.projection);
  const bool reversed = !custom || custom->reversed_depth;
  const WGPUTextureFormat format = wgpuTextureGetFormat(target);
  Owned<WGPURenderPipeline>& pipeline = pipelines_[{format, reversed}];
  if (!pipeline) {
    const auto module = gpu::make_module(device_, "depth output",
                                         gpu::join({gpu::wgsl_screen_triangle, gpu::wgsl_sample_count(samples_),
                                                    bindings_.wgsl(0), wgsl::depth_output}));
    pipeline = gpu::make_pipeline(device_, {.module = module.get(),
                                            .entry_point = "copy_depth",
                                            .group = bindings_.layout(),
                                            .depth_format = format,
                                            .overrides = {{"REVERSED", reversed ? 1.0 : 0.0}}});
  }
  const Owned<WGPUTextureView> view = gpu::view_of_level(target, 0);
  const Viewport& viewport = context.view.target_viewport;
  const gpu::Buffer& origin = target_origin_.write(context.recorder, {viewport.x, viewport.y});
  gpu::RenderPass(context.recorder, "depth output",
                  {.depth = view.get(), .depth_access = gpu::Access::keep, .viewport = viewport})
      .fill(pipeline.get(), bindings_.bind({{"target_origin", origin}, {"depth", context.view.depth}}));
}

}  // namespace farol::render
