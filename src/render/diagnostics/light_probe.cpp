#include "render/diagnostics/light_probe.hpp"

#include <algorithm>
#include <span>

#include "gpu/readback.hpp"
#include "gpu/shaders.hpp"
#include "render/common/frame_wgsl.hpp"
#include "render/diagnostics/light_probe.wgsl.hpp"

namespace farol::render {
namespace {

using wgsl::Probe;
static_assert(wgsl::MAX_PROBED_LIGHTS == PixelLights::max_listed);

PixelLights unpack(const Probe& probe) {
  PixelLights found{.on_surface = probe.on_surface != 0,
                    .position = probe.position,
                    .normal = probe.normal,
                    .count = probe.light_count,
                    .lux = probe.lux};
  for (const wgsl::ProbedLight& light : std::span(probe.lights).first(std::min(found.count, PixelLights::max_listed))) {
    found.lights.push_back({light.position, light.index, light.lux, light.visibility});
  }
  std::ranges::sort(found.lights, {},
                    [](const LightAtPixel& light) { return std::pair(-luminance(light.lux), light.index); });
  return found;
}

}  // namespace

void LightProbe::compile(bool with_shadows) {
  namespace binding = gpu::binding;
  WGPUDevice device = context_.device();
  if (!bindings_)
    bindings_.emplace(
        device, WGPUShaderStage_Compute,
        direct_light_.bindings + gpu::BindingList{frame_binding(), binding::uniform("probed_pixel", "vec2u"),
                                                  binding::writable_storage("probe", "Probe"),
                                                  binding::depth_texture("depth", options_.samples)});
  context_.fit(buffer_, "light probe", sizeof(Probe));
  const auto module =
      gpu::make_module(device, "light probe",
                       gpu::join({frame_wgsl(options_), bindings_->wgsl(0), direct_light_.wgsl, wgsl::light_probe}));
  kernels_[with_shadows] = gpu::make_kernel(device, module.get(), "probe_lights", {bindings_->layout()},
                                            {{"HAS_SHADOWS", with_shadows ? 1.0 : 0.0}});
}

void LightProbe::record(const DrawContext& context, const gpu::Resources& inputs) {
  if (!context.options.probe) return;
  const gpu::Kernel& kernel = kernels_[context.options.shadows];
  if (!kernel) compile(context.options.shadows);
  const gpu::Buffer& pixel = pixel_.write(context.recorder, *context.options.probe);
  wgpuCommandEncoderClearBuffer(context.recorder.encoder, buffer_.get(), 0, buffer_.size);
  gpu::ComputePass pass(context.recorder, "probe");
  pass.bind(0, bindings_->bind(inputs + gpu::Resources{{"probed_pixel", pixel}, {"probe", buffer_}}));
  pass.run(kernel, 1);
}

void LightProbe::read(std::function<void(PixelLights)> done) const {
  if (!bindings_) return done({});
  gpu::read_values<Probe>(context_.device(), buffer_.get(), 1,
                          [done = std::move(done)](const std::vector<Probe>& read) {
                            done(read.empty() ? PixelLights{} : unpack(read[0]));
                          });
}

}  // namespace farol::render
