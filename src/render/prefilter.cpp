#include "render/prefilter.hpp"

#include <bit>

#include "gpu/bindings.hpp"
#include "gpu/shaders.hpp"
#include "render/environment_levels.wgsl.hpp"
#include "render/frame_uniform.hpp"
#include "render/microfacets.wgsl.hpp"
#include "render/panorama.wgsl.hpp"
#include "render/prefilter.wgsl.hpp"
#include "render/targets.hpp"

namespace farol::render {
namespace {

using gpu::Slot;

constexpr std::uint32_t face_count = 6;
// Leaves the diffuse light at least 8 texels a side.
constexpr std::uint32_t level_count = 6;

Owned<WGPUTextureView> view_of_faces(const gpu::Texture& cube, std::uint32_t level,
                                     WGPUTextureViewDimension dimension) {
  const WGPUTextureViewDescriptor descriptor{
      .dimension = dimension, .baseMipLevel = level, .mipLevelCount = 1, .arrayLayerCount = face_count};
  return Owned<WGPUTextureView>(wgpuTextureCreateView(cube.handle.get(), &descriptor));
}

}  // namespace

std::string environment_levels_wgsl() {
  return gpu::join({gpu::wgsl_constant("ENVIRONMENT_LEVELS", level_count), wgsl::environment_levels});
}

gpu::TextureShape cube_shape(std::uint32_t side, std::uint32_t mip_levels) {
  return {.size = glm::uvec2(side),
          .format = color_format,
          .usage = computed_usage,
          .mip_levels = mip_levels,
          .layers = face_count,
          .dimension = WGPUTextureViewDimension_Cube};
}

gpu::Texture prefilter(gpu::Context& context, const gpu::Recorder& recorder, const gpu::Texture& panorama) {
  WGPUDevice device = context.device();
  gpu::Bindings bindings(device, WGPUShaderStage_Compute,
                         {Slot::texture, Slot::cube_texture, Slot::sampler, Slot::rgba16_array_output});
  const auto module = gpu::make_module(
      device, "prefilter",
      gpu::join({frame_wgsl({}), wgsl::microfacets, wgsl::panorama, environment_levels_wgsl(), wgsl::prefilter}));
  const auto project = gpu::make_kernel(device, module.get(), "project", {bindings.layout()});
  const auto shrink = gpu::make_kernel(device, module.get(), "shrink", {bindings.layout()});
  const auto blur = gpu::make_kernel(device, module.get(), "blur", {bindings.layout()});
  const auto sampler = gpu::make_mipmap_sampler(device, WGPUAddressMode_Repeat);

  const std::uint32_t side = panorama.size.x >= 2048 ? 512 : 256;
  const auto halvings = static_cast<std::uint32_t>(std::countr_zero(side));
  gpu::Texture blurred = context.make_texture("environment", cube_shape(side, level_count));
  const gpu::Texture halved = context.make_texture("halved environment", cube_shape(side / 2, halvings));

  gpu::ComputePass pass(recorder, "prefilter");
  const auto run = [&](const auto& kernel, WGPUTextureView source, const gpu::Texture& cube, std::uint32_t level) {
    const auto output = view_of_faces(cube, level, WGPUTextureViewDimension_2DArray);
    pass.bind(0, bindings.bind({panorama, source, sampler.get(), output.get()}));
    const std::uint32_t workgroups = gpu::divide_up(cube.size.x >> level, 8U);
    pass.run(kernel, workgroups, workgroups, face_count);
  };
  run(project, halved.view.get(), blurred, 0);
  run(shrink, view_of_faces(blurred, 0, WGPUTextureViewDimension_Cube).get(), halved, 0);
  for (std::uint32_t level = 1; level < halvings; ++level) {
    run(shrink, view_of_faces(halved, level - 1, WGPUTextureViewDimension_Cube).get(), halved, level);
  }
  for (std::uint32_t level = 1; level < level_count; ++level) run(blur, halved.view.get(), blurred, level);
  return blurred;
}

}  // namespace farol::render
