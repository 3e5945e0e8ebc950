#include "render/environment/prefilter.hpp"

#include <array>
#include <bit>

#include "gpu/bindings.hpp"
#include "gpu/shaders.hpp"
#include "render/common/frame_wgsl.hpp"
#include "render/common/microfacets.wgsl.hpp"
#include "render/common/targets.hpp"
#include "render/environment/environment_levels.wgsl.hpp"
#include "render/environment/panorama.wgsl.hpp"
#include "render/environment/prefilter.wgsl.hpp"

namespace farol::render {
namespace {

namespace binding = gpu::binding;

constexpr std::uint32_t face_count = 6;
// With this many levels, the last one, which holds the diffuse light, has at least 8 texels a side.
constexpr std::uint32_t level_count = 6;

Owned<WGPUTextureView> cube_of_level(const gpu::Texture& cube, std::uint32_t level) {
  const WGPUTextureViewDescriptor descriptor{.dimension = WGPUTextureViewDimension_Cube,
                                             .baseMipLevel = level,
                                             .mipLevelCount = 1,
                                             .arrayLayerCount = face_count};
  return Owned<WGPUTextureView>(wgpuTextureCreateView(cube.handle.get(), &descriptor));
}

}  // namespace

std::string environment_levels_wgsl() {
  return gpu::join({gpu::wgsl_constant("ENVIRONMENT_LEVELS", level_count), wgsl::environment_levels});
}

gpu::TextureShape cube_shape(std::uint32_t side, std::uint32_t mip_levels) {
  return {.size = glm::uvec2(side),
          .format = color_format,
          .mip_levels = mip_levels,
          .layers = face_count,
          .dimension = WGPUTextureViewDimension_Cube};
}

gpu::Texture prefilter(gpu::Context& context, const gpu::Recorder& recorder, const gpu::Texture& panorama) {
  WGPUDevice device = context.device();
  gpu::Bindings bindings(device, WGPUShaderStage_Fragment,
                         {binding::texture("panorama"), binding::cube_texture("source"), binding::sampler("filtering"),
                          binding::uniform("face", "u32")});
  const auto module =
      gpu::make_module(device, "prefilter",
                       gpu::join({gpu::wgsl_screen_triangle, frame_wgsl({}), bindings.wgsl(0), wgsl::microfacets,
                                  wgsl::panorama, environment_levels_wgsl(), wgsl::prefilter}));
  const auto pipeline_of = [&](std::string_view entry_point) {
    return gpu::make_pipeline(device, {module.get(), entry_point, bindings.layout(), color_format});
  };
  const auto project = pipeline_of("project");
  const auto shrink = pipeline_of("shrink");
  const auto blur = pipeline_of("blur");
  const auto sampler = gpu::make_mipmap_sampler(device, WGPUAddressMode_Repeat);

  const std::uint32_t side = panorama.size.x >= 2048 ? 512 : 256;
  const auto halvings = static_cast<std::uint32_t>(std::countr_zero(side));
  gpu::Texture blurred = context.make_texture("environment", cube_shape(side, level_count));
  const gpu::Texture halved = context.make_texture("halved environment", cube_shape(side / 2, halvings));

  std::array<gpu::Buffer, face_count> faces;
  for (std::uint32_t face = 0; face < face_count; ++face) {
    faces[face] = context.make_buffer("face", sizeof face, gpu::uniform_usage);
    context.write(faces[face].get(), 0, gpu::bytes_of(face));
  }
  const auto run = [&](const auto& pipeline, WGPUTextureView source, const gpu::Texture& cube, std::uint32_t level) {
    for (std::uint32_t face = 0; face < face_count; ++face) {
      const auto output = gpu::view_of_level(cube.handle.get(), level, WGPUTextureAspect_All, face);
      gpu::RenderPass({recorder.encoder}, "prefilter", {.color = output.get()})
          .fill(pipeline.get(),
                bindings.bind(
                    {{"panorama", panorama}, {"source", source}, {"filtering", sampler.get()}, {"face", faces[face]}}));
    }
  };
  run(project, halved.view.get(), blurred, 0);
  run(shrink, cube_of_level(blurred, 0).get(), halved, 0);
  for (std::uint32_t level = 1; level < halvings; ++level) {
    run(shrink, cube_of_level(halved, level - 1).get(), halved, level);
  }
  for (std::uint32_t level = 1; level < level_count; ++level) run(blur, halved.view.get(), blurred, level);
  return blurred;
}

}  // namespace farol::render
