#include "render/mipmaps.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "gpu/shaders.hpp"
#include "render/mipmap.wgsl.hpp"
#include "render/texel_mean.wgsl.hpp"

namespace farol::render {
namespace {

Owned<WGPUTextureView> view_of(const gpu::Texture& texture, std::uint32_t level, std::uint32_t layer) {
  return gpu::view_of_level(texture.handle.get(), level, WGPUTextureAspect_All, layer);
}

}  // namespace

std::uint32_t mip_level_count(glm::uvec2 size) {
  return static_cast<std::uint32_t>(std::bit_width(std::max(size.x, size.y)));
}

Mipmaps::Mipmaps(WGPUDevice device)
    : device_(device),
      linear_(gpu::make_linear_sampler(device)),
      layout_(gpu::make_layout(device, WGPUShaderStage_Fragment, {gpu::Slot::texture, gpu::Slot::sampler})) {}

void Mipmaps::draw(const gpu::Recorder& recorder, const gpu::Texture& texture, std::uint32_t layer) {
  for (std::uint32_t level = 1; level < wgpuTextureGetMipLevelCount(texture.handle.get()); ++level) {
    fill(recorder, "shrink", {view_of(texture, level - 1, layer).get(), linear_.get()}, texture, level, layer);
  }
}

void Mipmaps::stretch(const gpu::Recorder& recorder, const gpu::Texture& image, WGPUSampler sampler,
                      const gpu::Texture& texture, std::uint32_t layer) {
  fill(recorder, "stretch", {image, sampler}, texture, 0, layer);
}

void Mipmaps::fill(const gpu::Recorder& recorder, std::string_view entry_point,
                   const std::array<gpu::Resource, 2>& inputs, const gpu::Texture& output, std::uint32_t level,
                   std::uint32_t layer) {
  const WGPUTextureFormat format = wgpuTextureGetFormat(output.handle.get());
  Owned<WGPURenderPipeline>& pipeline = pipelines_[{entry_point, format}];
  if (!pipeline) {
    const auto module =
        gpu::make_module(device_, "mipmap", gpu::join({gpu::wgsl_screen_triangle, wgsl::texel_mean, wgsl::mipmap}));
    pipeline = gpu::make_pipeline(
        device_, {.module = module.get(), .entry_point = entry_point, .group = layout_.get(), .color_format = format});
  }
  const Owned<WGPUTextureView> view = view_of(output, level, layer);
  const Owned<WGPUBindGroup> group = gpu::make_group(device_, layout_.get(), inputs);
  gpu::RenderPass({recorder.encoder}, "mipmap", {.color = view.get()}).fill(pipeline.get(), group.get());
}

}  // namespace farol::render
