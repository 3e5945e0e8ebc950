#include "render/post/exposure.hpp"

#include <utility>

#include "gpu/readback.hpp"
#include "gpu/shaders.hpp"
#include "render/common/frame_wgsl.hpp"
#include "render/post/exposure_estimate.wgsl.hpp"
#include "render/post/exposure_meter.wgsl.hpp"

namespace farol::render {
namespace {

namespace binding = gpu::binding;

gpu::BindingList common_bindings() {
  return {frame_binding(), binding::uniform("hints", "ExposureHints"),
          binding::writable_storage("exposure", "Exposure")};
}

wgsl::ExposureHints hints_for(const DrawContext& context, const Exposure::Inputs& inputs) {
  const Brightness seen = inputs.list.brightness();
  const lights::DepthRange depths = context.view.geometry.depths_of(inputs.list.bounds());
  wgsl::ExposureHints hints{.depth_range = {depths.nearest, depths.farthest},
                            .glow_nits = seen.glow_nits,
                            .environment_nits = inputs.environment_nits};
  const bool has_environment = inputs.environment_nits > 0;
  const bool shows_light = (seen.is_lit && (inputs.has_lights || has_environment)) ||
                           (has_environment && context.options.background == Background::environment);
  // Metering the picture makes white and black things grey alike, so where the light is known, that is metered.
  if (!shows_light) {
    hints.white_nits = seen.glow_nits;
  } else if (!inputs.has_lights) {
    hints.white_nits = inputs.environment_nits;
  }
  return hints;
}

}  // namespace

Exposure::Exposure(gpu::Context& context, const RendererOptions& options, ShadingFeature direct_light)
    : context_(context),
      options_(options),
      direct_light_(std::move(direct_light)),
      hints_(context, "exposure hints"),
      buffer_(context.make_buffer("exposure", sizeof(wgsl::Exposure), gpu::storage_usage | gpu::uniform_usage)),
      estimate_bindings_(context.device(), WGPUShaderStage_Compute,
                         common_bindings() + direct_light_.bindings +
                             gpu::BindingList{binding::depth_texture("prepass_depth", options.samples)}),
      meter_bindings_(context.device(), WGPUShaderStage_Compute,
                      common_bindings() + gpu::BindingList{binding::texture("color", options.samples),
                                                           binding::writable_storage("metered", "f32")}) {}

void Exposure::warm() {
  if (estimate_) return;
  WGPUDevice device = context_.device();
  const std::string common = gpu::join({frame_wgsl(options_), wgsl::exposure_hints});
  const auto estimate =
      gpu::make_module(device, "exposure estimate",
                       gpu::join({common, estimate_bindings_.wgsl(0), direct_light_.wgsl, wgsl::exposure_estimate}));
  const auto meter =
      gpu::make_module(device, "exposure meter", gpu::join({common, meter_bindings_.wgsl(0), wgsl::exposure_meter}));
  estimate_ = gpu::make_kernel(device, estimate.get(), "estimate", {estimate_bindings_.layout()});
  meter_ = gpu::make_kernel(device, meter.get(), "meter", {meter_bindings_.layout()});
}

gpu::Resources Exposure::estimate(const DrawContext& context, const Inputs& inputs) {
  if (const std::optional<float> fixed = context.options.exposure) {
    context_.write_in_order(context.recorder.encoder, buffer_, gpu::bytes_of(wgsl::Exposure{*fixed, 1}));
    return {{"exposure", buffer_}};
  }
  warm();
  gpu::Resources own{{"exposure", buffer_}, {"hints", hints_.write(context.recorder, hints_for(context, inputs))}};
  gpu::ComputePass pass(context.recorder, "exposure");
  pass.bind(0, estimate_bindings_.bind(inputs.resources + own));
  pass.run(estimate_, 1);
  return own;
}

gpu::Resources Exposure::meter(const DrawContext& context, const gpu::Resources& inputs, ExposureHistory& history) {
  history.fixed = context.options.exposure;
  if (!history.fixed) {
    context_.fit(history.metered, "metered exposure", sizeof(float));
    gpu::ComputePass pass(context.recorder, "exposure");
    pass.bind(0, meter_bindings_.bind(inputs + gpu::Resources{{"metered", history.metered}}));
    pass.run(meter_, 1);
  }
  return {{"exposure", buffer_}};
}

void Exposure::read(const ExposureHistory& history, std::function<void(float)> done) const {
  // A fixed exposure takes the same way, so that `done` is always called at the same kind of moment.
  const bool is_metered = !history.fixed && history.metered.handle;
  gpu::read_values<float>(context_.device(), is_metered ? history.metered.get() : buffer_.get(), 1,
                          [is_metered, fixed = history.fixed.value_or(0), done = std::move(done)](
                              const std::vector<float>& read) { done(is_metered && !read.empty() ? read[0] : fixed); });
}

}  // namespace farol::render
