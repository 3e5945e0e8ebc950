#include "render/transparency/backdrop.hpp"

#include "gpu/shaders.hpp"
#include "render/common/frame_wgsl.hpp"
#include "render/common/targets.hpp"
#include "render/common/texel_mean.wgsl.hpp"
#include "render/transparency/backdrop.wgsl.hpp"
#include "render/transparency/backdrop_levels.wgsl.hpp"
#include "render/transparency/peeled_depth.wgsl.hpp"
#include "render/transparency/refraction.wgsl.hpp"

namespace farol::render {

namespace binding = gpu::binding;

ShadingFeature Backdrop::feature() {
  return {gpu::join({wgsl::backdrop_levels, wgsl::texel_mean, wgsl::refraction}), {binding::texture("backdrop")}};
}

Backdrop::Backdrop(gpu::Context& context, const RendererOptions& options)
    : context_(context),
      options_(options),
      stand_in_(context.make_texture("no backdrop", {.format = color_format})),
      no_peel_(context.make_buffer("no peel", sizeof(wgsl::Peel), gpu::uniform_usage)) {}

void Backdrop::fit(const gpu::Texture& color) {
  if (texture_.size == color.size) return;
  WGPUDevice device = context_.device();
  const std::uint32_t count = gpu::mip_level_count(color.size);
  texture_ = context_.make_texture(
      "backdrop", {.size = color.size, .format = color_format, .usage = computed_usage, .mip_levels = count});
  levels_.clear();
  for (std::uint32_t level = 0; level < count; ++level) {
    levels_.push_back({gpu::view_of_level(texture_.handle.get(), level),
                       {device,
                        WGPUShaderStage_Compute,
                        {frame_binding(), binding::texture("color", options_.samples), binding::uniform("peel", "Peel"),
                         binding::depth_texture("peeled_depth", options_.samples), binding::texture("larger"),
                         binding::sampler("filtering"), binding::storage_texture("output", color_format)}}});
  }
  if (copy_) return;
  const auto module = gpu::make_module(device, "backdrop",
                                       gpu::join({frame_wgsl(options_), levels_[0].bindings.wgsl(0), wgsl::texel_mean,
                                                  wgsl::backdrop_levels, wgsl::peeled_depth, wgsl::backdrop}));
  copy_ = gpu::make_kernel(device, module.get(), "copy", {levels_[0].bindings.layout()});
  shrink_ = gpu::make_kernel(device, module.get(), "shrink", {levels_[0].bindings.layout()});
  sampler_ = gpu::make_linear_sampler(device);
}

gpu::Resources Backdrop::plan(const View& view, bool is_needed) {
  if (is_needed) fit(view.color);
  return {{"backdrop", texture_.handle ? texture_ : stand_in_}};
}

void Backdrop::record(const DrawContext& context, const gpu::Resources& layer) {
  const gpu::Resources shared =
      context.view.resources() +
      gpu::Resources{{"filtering", sampler_.get()}, {"peel", no_peel_}, {"peeled_depth", context.view.depth}} + layer;
  const glm::uvec2 size = context.view.frame.size;
  gpu::ComputePass pass(context.recorder, "backdrop");
  for (std::uint32_t i = 0; i < gpu::mip_level_count(size); ++i) {
    WGPUTextureView larger = i == 0 ? stand_in_.view.get() : levels_[i - 1].view.get();
    pass.bind(0,
              levels_[i].bindings.bind(shared + gpu::Resources{{"larger", larger}, {"output", levels_[i].view.get()}}));
    pass.run_pixels(i == 0 ? copy_ : shrink_, glm::max(size >> i, 1U));
  }
}

}  // namespace farol::render
