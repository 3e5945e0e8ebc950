#include "render/environment/albedo_table.hpp"

#include "gpu/bindings.hpp"
#include "gpu/shaders.hpp"
#include "render/common/frame_wgsl.hpp"
#include "render/common/microfacets.wgsl.hpp"
#include "render/common/targets.hpp"
#include "render/environment/albedo_table.wgsl.hpp"

namespace farol::render {

gpu::Texture make_albedo_table(gpu::Context& context, const gpu::Recorder& recorder) {
  WGPUDevice device = context.device();
  gpu::Texture table = context.make_texture("albedo table", {glm::uvec2(32), color_format, computed_usage});
  gpu::Bindings bindings(device, WGPUShaderStage_Compute, {gpu::binding::storage_texture("output", color_format)});
  const auto module = gpu::make_module(
      device, "albedo table", gpu::join({frame_wgsl({}), bindings.wgsl(0), wgsl::microfacets, wgsl::albedo_table}));
  gpu::ComputePass pass(recorder, "albedo table");
  pass.bind(0, bindings.bind({{"output", table}}));
  pass.run_pixels(gpu::make_kernel(device, module.get(), "integrate", {bindings.layout()}), table.size);
  return table;
}

}  // namespace farol::render
