#include "render/environment/background.hpp"

#include "gpu/shaders.hpp"
#include "render/common/frame_wgsl.hpp"
#include "render/common/targets.hpp"
#include "render/environment/background.wgsl.hpp"
#include "render/environment/environment_uniform.wgsl.hpp"
#include "render/environment/panorama.wgsl.hpp"

namespace farol::render {

BackgroundFill::BackgroundFill(WGPUDevice device, const RendererOptions& options)
    : device_(device),
      options_(options),
      bindings_(device, WGPUShaderStage_Fragment,
                {frame_binding(), exposure_binding(), gpu::binding::uniform("environment", "Environment"),
                 gpu::binding::texture("panorama"), gpu::binding::sampler("wrapping")}),
      wrapping_(gpu::make_mipmap_sampler(device, WGPUAddressMode_Repeat)) {}

void BackgroundFill::draw(gpu::RenderPass& pass, bool shown, const gpu::Resources& inputs) {
  Owned<WGPURenderPipeline>& pipeline = pipeline_by_shown_[shown ? 1 : 0];
  if (!pipeline) {
    const auto module = gpu::make_module(device_, "background",
                                         gpu::join({gpu::wgsl_screen_triangle, frame_wgsl(options_), bindings_.wgsl(0),
                                                    wgsl::environment_uniform, wgsl::panorama, wgsl::background}));
    pipeline = gpu::make_pipeline(device_, {.module = module.get(),
                                            .entry_point = shown ? "background" : "nothing",
                                            .group = shown ? bindings_.layout() : nullptr,
                                            .color_format = color_format,
                                            .depth_format = depth_format,
                                            .only_where_far = true,
                                            .samples = options_.samples});
  }
  pass.fill(pipeline.get(), shown ? bindings_.bind(inputs + gpu::Resources{{"wrapping", wrapping_.get()}}) : nullptr);
}

}  // namespace farol::render
