#include "render/surroundings.hpp"

#include "gpu/shaders.hpp"
#include "render/albedo_table.hpp"
#include "render/background.wgsl.hpp"
#include "render/panorama.wgsl.hpp"
#include "render/prefilter.hpp"
#include "render/surroundings.wgsl.hpp"
#include "render/targets.hpp"

namespace farol::render {

using gpu::Slot;

Surroundings::Surroundings(gpu::Context& context, const RendererOptions& options)
    : context_(context),
      options_(options),
      black_(context.make_texture("black", {})),
      no_cube_(context.make_texture("no environment", cube_shape(1, 1))),
      clamping_(gpu::make_mipmap_sampler(context.device(), WGPUAddressMode_ClampToEdge)),
      background_bindings_(context.device(), WGPUShaderStage_Fragment,
                           {Slot::uniform, Slot::uniform, Slot::texture, Slot::sampler}) {}

std::string Surroundings::wgsl() { return gpu::join({environment_levels_wgsl(), wgsl::surroundings}); }

Status Surroundings::sync(const gpu::Recorder& recorder, const Scene& scene, const DrawOptions& options,
                          Features surfaces) {
  if (scene.environment != source_) {
    if (Status valid = scene.environment ? check(*scene.environment) : Status(); !valid) {
      return valid.error().within("environment");
    }
    source_ = scene.environment;
    panorama_ = source_ ? upload_panorama(context_, *source_) : Panorama{};
    cube_ = source_ ? prefilter(context_, recorder, panorama_.texture) : gpu::Texture{};
  }
  ambient_nits_ = options.ambient_nits;
  features_.set(Feature::environment, source_ != nullptr);
  features_.set(Feature::surroundings, source_ || ambient_nits_ > 0);
  const bool needs_table =
      features_.has(Feature::surroundings) || surfaces.has(Feature::sheen) || surfaces.has(Feature::transmission);
  if (needs_table && !albedo_table_.handle) {
    albedo_table_ = make_albedo_table(context_, recorder);
  }
  return {};
}

void Surroundings::describe(FrameUniform& frame) const {
  frame.ambient_nits = ambient_nits_;
  frame.environment_unit_nits = panorama_.unit_nits;
  frame.surrounding_nits = ambient_nits_ + panorama_.mean_nits;
}

void Surroundings::draw_background(gpu::RenderPass& pass, bool shown, const gpu::Buffer& frame,
                                   const gpu::Buffer& exposure) {
  Owned<WGPURenderPipeline>& pipeline = background_by_shown_[shown ? 1 : 0];
  if (!pipeline) {
    WGPUDevice device = context_.device();
    const auto module = gpu::make_module(
        device, "background",
        gpu::join({gpu::wgsl_screen_triangle, frame_wgsl(options_), wgsl::panorama, wgsl::background}));
    wrapping_ = gpu::make_mipmap_sampler(device, WGPUAddressMode_Repeat);
    pipeline = gpu::make_pipeline(device, {.module = module.get(),
                                           .entry_point = shown ? "background" : "nothing",
                                           .group = shown ? background_bindings_.layout() : nullptr,
                                           .color_format = color_format,
                                           .depth_format = depth_format,
                                           .only_where_far = true,
                                           .samples = options_.samples});
  }
  pass.fill(pipeline.get(),
            shown ? background_bindings_.bind({frame, exposure, source_ ? panorama_.texture : black_, wrapping_.get()})
                  : nullptr);
}

}  // namespace farol::render
