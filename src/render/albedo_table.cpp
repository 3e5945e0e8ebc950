#include "render/albedo_table.hpp"

#include "gpu/bindings.hpp"
#include "gpu/shaders.hpp"
#include "render/albedo_table.wgsl.hpp"
#include "render/frame_uniform.hpp"
#include "render/microfacets.wgsl.hpp"
#include "render/targets.hpp"

namespace farol::render {

gpu::Texture make_albedo_table(gpu::Context& context, const gpu::Recorder& recorder) {
  WGPUDevice device = context.device();
  gpu::Texture table = context.make_texture("albedo table", {glm::uvec2(32), color_format, computed_usage});
  gpu::Bindings bindings(device, WGPUShaderStage_Compute, {gpu::Slot::rgba16_output});
  const auto module =
      gpu::make_module(device, "albedo table", gpu::join({frame_wgsl({}), wgsl::microfacets, wgsl::albedo_table}));
  gpu::ComputePass pass(recorder, "albedo table");
  pass.bind(0, bindings.bind({table}));
  pass.run_pixels(gpu::make_kernel(device, module.get(), "integrate", {bindings.layout()}), table.size);
  return table;
}

}  // namespace farol::render
