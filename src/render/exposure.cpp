#include "render/exposure.hpp"

#include "gpu/readback.hpp"
#include "gpu/shaders.hpp"
#include "render/exposure_estimate.wgsl.hpp"
#include "render/exposure_meter.wgsl.hpp"
#include "render/frame_uniform.hpp"
#include "render/shadows.hpp"

namespace farol::render {

using gpu::Slot;

Exposure::Exposure(gpu::Context& context, const RendererOptions& options, const lights::Lighting& lighting,
                   WGPUBindGroupLayout lighting_layout)
    : context_(context),
      options_(options),
      lighting_(lighting),
      lighting_layout_(lighting_layout),
      buffer_(context.make_buffer("exposure", sizeof(ExposureUniform), gpu::storage_usage | gpu::uniform_usage)),
      estimate_bindings_(context.device(), WGPUShaderStage_Compute, {Slot::uniform, Slot::writable_storage}),
      meter_bindings_(context.device(), WGPUShaderStage_Compute,
                      {Slot::uniform, Slot::writable_storage, gpu::texture_slot(options.samples)}) {}

void Exposure::warm() {
  if (estimate_) return;
  WGPUDevice device = context_.device();
  const std::string frame = frame_wgsl(options_);
  const auto estimate = gpu::make_module(
      device, "exposure estimate", gpu::join({frame, lighting_.wgsl(1, 0), Shadows::wgsl(), wgsl::exposure_estimate}));
  const auto meter = gpu::make_module(device, "exposure meter", gpu::join({frame, wgsl::exposure_meter}));
  estimate_ = gpu::make_kernel(device, estimate.get(), "estimate", {estimate_bindings_.layout(), lighting_layout_});
  meter_ = gpu::make_kernel(device, meter.get(), "meter", {meter_bindings_.layout()});
}

void Exposure::describe(Brightness seen, Background background, FrameUniform& frame) const {
  const bool has_lights = lighting_.light_count() > 0;
  const bool surrounded = frame.surrounding_nits > 0;
  frame.glow_nits = seen.glow_nits;
  // Metering the picture makes white and black things grey alike, so where the light is known, that is metered.
  if (!(seen.is_lit && (has_lights || surrounded)) && !(surrounded && background == Background::environment)) {
    frame.white_nits = seen.glow_nits;
  } else if (!has_lights) {
    frame.white_nits = frame.surrounding_nits;
  }
}

void Exposure::begin(const gpu::Recorder& recorder, std::optional<float> fixed, const gpu::Buffer& frame,
                     WGPUBindGroup lighting) {
  automatic_ = !fixed;
  if (fixed) {
    context_.write_in_order(recorder.encoder, buffer_, gpu::bytes_of(ExposureUniform{.stored = *fixed}));
    return;
  }
  gpu::ComputePass pass(recorder, "exposure");
  pass.bind(0, estimate_bindings_.bind({frame, buffer_}));
  pass.bind(1, lighting);
  pass.run(estimate_, 1);
}

void Exposure::end(const gpu::Recorder& recorder, const gpu::Buffer& frame, const gpu::Texture& color) {
  if (!automatic_) return;
  gpu::ComputePass pass(recorder, "exposure");
  pass.bind(0, meter_bindings_.bind({frame, buffer_, color}));
  pass.run(meter_, 1);
}

void Exposure::read(std::function<void(float)> done) const {
  gpu::read_values<ExposureUniform>(context_.device(), buffer_.get(), 1,
                                    [done = std::move(done)](const std::vector<ExposureUniform>& read) {
                                      done(read.empty() ? 0 : read[0].stored * read[0].remaining);
                                    });
}

}  // namespace farol::render
