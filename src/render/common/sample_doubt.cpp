#include "render/common/sample_doubt.hpp"

#include "gpu/bindings.hpp"
#include "gpu/shaders.hpp"
#include "render/common/sample_doubt.wgsl.hpp"
#include "render/common/targets.hpp"

namespace farol::render {

gpu::Buffer measure_sample_doubt(gpu::Context& context, const gpu::Recorder& recorder, std::uint32_t samples) {
  gpu::Buffer doubt = context.make_buffer("sample doubt", sizeof(float), gpu::storage_usage | gpu::uniform_usage);
  if (samples == 1) return doubt;
  WGPUDevice device = context.device();
  const gpu::Texture depth = context.make_texture("tilted plane", {.format = depth_format, .samples = samples});
  gpu::Bindings bindings(
      device, WGPUShaderStage_Compute,
      {gpu::binding::depth_texture("depth", samples), gpu::binding::writable_storage("sample_doubt_px", "f32")});
  const auto module = gpu::make_module(
      device, "sample doubt", gpu::join({gpu::wgsl_sample_count(samples), bindings.wgsl(0), wgsl::sample_doubt}));
  const gpu::Kernel judge = gpu::make_kernel(device, module.get(), "judge", {bindings.layout()});
  const auto plane = gpu::make_pipeline(device, {.module = module.get(),
                                                 .entry_point = "depth_only",
                                                 .depth_format = depth_format,
                                                 .samples = samples,
                                                 .vertex_entry_point = "tilted_plane"});
  const gpu::Recorder untimed{recorder.encoder};
  gpu::RenderPass(untimed, "sample doubt", {.depth = depth.view.get()}).fill(plane.get(), nullptr);
  gpu::ComputePass pass(untimed, "sample doubt");
  pass.bind(0, bindings.bind({{"depth", depth}, {"sample_doubt_px", doubt}}));
  pass.run(judge, 1);
  return doubt;
}

}  // namespace farol::render
