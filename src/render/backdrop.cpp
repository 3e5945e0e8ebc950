#include "render/backdrop.hpp"

#include <algorithm>

#include "gpu/shaders.hpp"
#include "render/backdrop.wgsl.hpp"
#include "render/backdrop_levels.wgsl.hpp"
#include "render/frame_uniform.hpp"
#include "render/mipmaps.hpp"
#include "render/targets.hpp"
#include "render/texel_mean.wgsl.hpp"

namespace farol::render {

Strip rows_of_layer(Strip strip, std::uint32_t height, std::uint32_t layer, std::uint32_t layer_count) {
  const std::uint32_t start = layer * height;
  const std::uint32_t first = std::clamp(layer_count * strip.first_row, start, start + height);
  const std::uint32_t end = std::clamp(layer_count * (strip.first_row + strip.row_count), start, start + height);
  return {first - start, end - first};
}

Backdrop::Backdrop(gpu::Context& context, const RendererOptions& options)
    : context_(context), options_(options), stand_in_(context.make_texture("no backdrop", {.format = color_format})) {}

void Backdrop::fit(const gpu::Texture& color) {
  if (texture_.size == color.size) return;
  using gpu::Slot;
  WGPUDevice device = context_.device();
  const std::uint32_t count = mip_level_count(color.size);
  texture_ = context_.make_texture(
      "backdrop", {.size = color.size, .format = color_format, .usage = computed_usage, .mip_levels = count});
  levels_.clear();
  for (std::uint32_t level = 0; level < count; ++level) {
    levels_.push_back(
        {gpu::view_of_level(texture_.handle.get(), level),
         {device,
          WGPUShaderStage_Compute,
          {Slot::uniform, gpu::texture_slot(options_.samples), Slot::texture, Slot::sampler, Slot::rgba16_output}}});
  }
  if (copy_) return;
  const auto module = gpu::make_module(
      device, "backdrop", gpu::join({frame_wgsl(options_), wgsl::texel_mean, wgsl::backdrop_levels, wgsl::backdrop}));
  copy_ = gpu::make_kernel(device, module.get(), "copy", {levels_[0].bindings.layout()});
  shrink_ = gpu::make_kernel(device, module.get(), "shrink", {levels_[0].bindings.layout()});
  sampler_ = gpu::make_linear_sampler(device);
}

void Backdrop::copy(const gpu::Recorder& recorder, const gpu::Buffer& frame, const gpu::Texture& color,
                    glm::uvec2 size) {
  gpu::ComputePass pass(recorder, "backdrop");
  for (std::uint32_t i = 0; i < mip_level_count(size); ++i) {
    WGPUTextureView larger = i == 0 ? stand_in_.view.get() : levels_[i - 1].view.get();
    pass.bind(0, levels_[i].bindings.bind({frame, color, larger, sampler_.get(), levels_[i].view.get()}));
    pass.run_pixels(i == 0 ? copy_ : shrink_, glm::max(size >> i, 1U));
  }
}

}  // namespace farol::render
