#include "render/materials/mipmaps.hpp"

#include "gpu/shaders.hpp"
#include "render/common/texel_mean.wgsl.hpp"
#include "render/materials/mipmap.wgsl.hpp"

namespace farol::render {
namespace {

Owned<WGPUTextureView> view_of(const gpu::Texture& texture, std::uint32_t level, std::uint32_t layer) {
  return gpu::view_of_level(texture.handle.get(), level, WGPUTextureAspect_All, layer);
}

}  // namespace

Mipmaps::Mipmaps(WGPUDevice device)
    : device_(device),
      linear_(gpu::make_linear_sampler(device)),
      bindings_(device, WGPUShaderStage_Fragment,
                {gpu::binding::texture("source"), gpu::binding::sampler("filtering")}) {}

void Mipmaps::draw(const gpu::Recorder& recorder, const gpu::Texture& texture, std::uint32_t layer) {
  for (std::uint32_t level = 1; level < wgpuTextureGetMipLevelCount(texture.handle.get()); ++level) {
    fill(recorder, "shrink", {{"source", view_of(texture, level - 1, layer).get()}, {"filtering", linear_.get()}},
         texture, level, layer);
  }
}

void Mipmaps::stretch(const gpu::Recorder& recorder, const gpu::Texture& image, WGPUSampler sampler,
                      const gpu::Texture& texture, std::uint32_t layer) {
  fill(recorder, "stretch", {{"source", image}, {"filtering", sampler}}, texture, 0, layer);
}

void Mipmaps::fill(const gpu::Recorder& recorder, std::string_view entry_point, const gpu::Resources& inputs,
                   const gpu::Texture& output, std::uint32_t level, std::uint32_t layer) {
  const WGPUTextureFormat format = wgpuTextureGetFormat(output.handle.get());
  Owned<WGPURenderPipeline>& pipeline = pipelines_[{entry_point, format}];
  if (!pipeline) {
    const auto module = gpu::make_module(
        device_, "mipmap", gpu::join({gpu::wgsl_screen_triangle, bindings_.wgsl(0), wgsl::texel_mean, wgsl::mipmap}));
    pipeline = gpu::make_pipeline(
        device_,
        {.module = module.get(), .entry_point = entry_point, .group = bindings_.layout(), .color_format = format});
  }
  const Owned<WGPUTextureView> view = view_of(output, level, layer);
  const Owned<WGPUBindGroup> group = bindings_.make_group(bindings_.pick(inputs));
  gpu::RenderPass({recorder.encoder}, "mipmap", {.color = view.get()}).fill(pipeline.get(), group.get());
}

}  // namespace farol::render
