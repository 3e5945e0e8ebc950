#include "render/post/exposure.hpp"

#include <format>
#include <utility>

#include "gpu/readback.hpp"
#include "gpu/shaders.hpp"
#include "render/common/frame_wgsl.hpp"
#include "render/post/exposure_estimate.wgsl.hpp"
#include "render/post/exposure_meter.wgsl.hpp"
#include "render/post/exposure_taps.wgsl.hpp"

namespace farol::render {
namespace {

namespace binding = gpu::binding;

gpu::BindingList common_bindings() {
  return {frame_binding(), binding::uniform("hints", "ExposureHints"),
          binding::writable_storage("exposure", "Exposure"),
          binding::writable_storage("light_estimate", "LightEstimate")};
}

gpu::Binding taps_binding() { return binding::writable_storage("taps", "array<ExposureTap>"); }

wgsl::ExposureHints hints_for(const DrawContext& context, const Exposure::Inputs& inputs) {
  const Brightness seen = inputs.list.brightness();
  const lights::DepthRange depths = context.view.geometry.depths_of(inputs.list.bounds());
  const bool shows_environment = seen.is_lit || context.options.background == Background::environment;
  return {.depth_range = {depths.nearest, depths.farthest},
          .glow_nits = seen.glow_nits,
          .environment_nits = shows_environment ? inputs.environment_nits : 0,
          .shows_lights = seen.is_lit && inputs.has_lights ? 1U : 0U,
          .unlit_is_luminance = context.options.linear_output ? 1U : 0U};
}

}  // namespace

Exposure::Exposure(gpu::Context& context, const RendererOptions& options, ShadingFeature direct_light,
                   ShadingFeature recorded_shadows)
    : context_(context),
      options_(options),
      direct_light_(std::move(direct_light)),
      recorded_shadows_(std::move(recorded_shadows)),
      hints_(context, "exposure hints"),
      buffer_(context.make_buffer("exposure", sizeof(wgsl::Exposure), gpu::storage_usage | gpu::uniform_usage)),
      estimate_bindings_(context.device(), WGPUShaderStage_Compute,
                         common_bindings() + direct_light_.bindings +
                             gpu::BindingList{binding::depth_texture("prepass_depth", options.samples)}),
      tap_bindings_(context.device(), WGPUShaderStage_Compute,
                    // Reading these two as uniforms keeps the kernel within the limit on storage buffers.
                    gpu::BindingList{exposure_binding(), binding::uniform("light_estimate", "LightEstimate")} +
                        common_bindings() + direct_light_.bindings + recorded_shadows_.bindings +
                        gpu::BindingList{binding::texture("color", options.samples),
                                         binding::depth_texture("depth", options.samples), taps_binding()}),
      meter_bindings_(
          context.device(), WGPUShaderStage_Compute,
          common_bindings() + gpu::BindingList{taps_binding(), binding::writable_storage("metered", "f32")}) {}

void Exposure::warm(bool with_shadows) {
  if (estimate_[with_shadows]) return;
  context_.fit(light_estimate_, "light estimate", sizeof(wgsl::LightEstimate), gpu::storage_usage | gpu::uniform_usage);
  context_.fit(taps_, "exposure taps", sizeof(wgsl::ExposureTap) * wgsl::TAPS_ACROSS * wgsl::TAPS_ACROSS);
  const auto compile = [&](const char* name, const gpu::Bindings& bindings, std::string_view own,
                           const gpu::Overrides& overrides) {
    const auto module =
        gpu::make_module(context_.device(), std::format("exposure {}", name),
                         gpu::join({frame_wgsl(options_), wgsl::exposure_hints, bindings.wgsl(0), own}));
    return gpu::make_kernel(context_.device(), module.get(), name, {bindings.layout()}, overrides);
  };
  const gpu::Overrides shadows{{"HAS_SHADOWS", with_shadows ? 1.0 : 0.0}};
  estimate_[with_shadows] =
      compile("estimate", estimate_bindings_, gpu::join({direct_light_.wgsl, wgsl::exposure_estimate}), shadows);
  tap_[with_shadows] = compile("tap", tap_bindings_,
                               gpu::join({direct_light_.wgsl, recorded_shadows_.wgsl, wgsl::exposure_taps}), shadows);
  if (!meter_) meter_ = compile("meter", meter_bindings_, wgsl::exposure_meter, {});
}

gpu::Resources Exposure::estimate(const DrawContext& context, const Inputs& inputs) {
  if (const std::optional<float> fixed = context.options.exposure) {
    const wgsl::Exposure exposure{
        .stored = *fixed, .remaining = 1, .unlit = context.options.linear_output ? *fixed : 1};
    context_.write_in_order(context.recorder.encoder, buffer_, gpu::bytes_of(exposure));
    return {{"exposure", buffer_}};
  }
  warm(context.options.shadows);
  gpu::Resources own{{"exposure", buffer_},
                     {"light_estimate", light_estimate_},
                     {"hints", hints_.write(context.recorder, hints_for(context, inputs))}};
  gpu::ComputePass pass(context.recorder, "exposure");
  pass.bind(0, estimate_bindings_.bind(inputs.resources + own));
  pass.run(estimate_[context.options.shadows], 1);
  return own;
}

void Exposure::meter(const DrawContext& context, const gpu::Resources& inputs, ExposureHistory& history) {
  history.fixed = context.options.exposure;
  if (!history.fixed) {
    context_.fit(history.metered, "metered exposure", sizeof(float));
    const gpu::Resources resources = inputs + gpu::Resources{{"taps", taps_}, {"metered", history.metered}};
    gpu::ComputePass pass(context.recorder, "exposure");
    pass.bind(0, tap_bindings_.bind(resources));
    pass.run(tap_[context.options.shadows], wgsl::TAPS_ACROSS * wgsl::TAPS_ACROSS / wgsl::TAPS_PER_WORKGROUP);
    pass.bind(0, meter_bindings_.bind(resources));
    pass.run(meter_, 1);
  }
}

void Exposure::read(const ExposureHistory& history, std::function<void(float)> done) const {
  // A fixed exposure takes the same way, so that `done` is always called at the same kind of moment.
  const bool is_metered = !history.fixed && history.metered.handle;
  gpu::read_values<float>(context_.device(), is_metered ? history.metered.get() : buffer_.get(), 1,
                          [is_metered, fixed = history.fixed.value_or(0), done = std::move(done)](
                              const std::vector<float>& read) { done(is_metered && !read.empty() ? read[0] : fixed); });
}

}  // namespace farol::render
