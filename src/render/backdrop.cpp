#include "render/backdrop.hpp"

#include <algorithm>

#include "gpu/shaders.hpp"
#include "render/backdrop.wgsl.hpp"
#include "render/frame_uniform.hpp"
#include "render/targets.hpp"

namespace farol::render {

StripPhases split_around_copy(Strip strip, std::uint32_t height) {
  const auto part_from = [&](std::uint32_t start) {
    const std::uint32_t first = std::clamp(2 * strip.first_row, start, start + height);
    const std::uint32_t end = std::clamp(2 * (strip.first_row + strip.row_count), start, start + height);
    return Strip{first - start, end - first};
  };
  return {part_from(0), part_from(height)};
}

Backdrop::Backdrop(gpu::Context& context, const RendererOptions& options)
    : context_(context),
      options_(options),
      texture_(context.make_texture("no backdrop", {.format = color_format})),
      bindings_(context.device(), WGPUShaderStage_Fragment, {gpu::Slot::uniform, gpu::texture_slot(options.samples)}),
      mipmaps_(context.device()) {}

void Backdrop::fit(const gpu::Texture& color) {
  if (texture_.size == color.size) return;
  texture_ = context_.make_texture(
      "backdrop", {.size = color.size, .format = color_format, .mip_levels = mip_level_count(color.size)});
}

void Backdrop::copy(const gpu::Recorder& recorder, const gpu::Buffer& frame, const gpu::Texture& color) {
  if (!copy_) {
    const auto module = gpu::make_module(context_.device(), "backdrop",
                                         gpu::join({gpu::wgsl_screen_triangle, frame_wgsl(options_), wgsl::backdrop}));
    copy_ = gpu::make_pipeline(
        context_.device(),
        {.module = module.get(), .entry_point = "copy", .group = bindings_.layout(), .color_format = color_format});
  }
  const Owned<WGPUTextureView> first_level = gpu::view_of_level(texture_.handle.get(), 0);
  gpu::RenderPass(recorder, "backdrop", {.color = first_level.get()}).fill(copy_.get(), bindings_.bind({frame, color}));
  mipmaps_.draw(recorder, texture_);
}

}  // namespace farol::render
