#include "render/light_probe.hpp"

#include <algorithm>
#include <array>

#include "gpu/readback.hpp"
#include "gpu/shaders.hpp"
#include "render/frame_uniform.hpp"
#include "render/light_probe.wgsl.hpp"
#include "render/shadows.hpp"

namespace farol::render {
namespace {

/// The start of Probe in light_probe.wgsl.
struct Summary {
  glm::uvec2 pixel{0};
  std::uint32_t on_surface = 0;
  std::uint32_t light_count = 0;
  glm::vec3 position{0};
  std::uint32_t weakest = 0;
  alignas(16) glm::vec3 normal{0};
  alignas(16) glm::vec3 lux{0};
};

struct Probe {
  Summary summary;
  std::array<LightAtPixel, PixelLights::max_listed> findings;
};
static_assert(sizeof(Summary) == 64 && sizeof(LightAtPixel) == 32 && offsetof(LightAtPixel, lux) == 16);

PixelLights unpack(const Probe& probe) {
  const Summary& summary = probe.summary;
  PixelLights found{.on_surface = summary.on_surface != 0,
                    .position = summary.position,
                    .normal = summary.normal,
                    .count = summary.light_count,
                    .lux = summary.lux};
  found.lights.assign(probe.findings.begin(), probe.findings.begin() + std::min(found.count, PixelLights::max_listed));
  std::ranges::sort(found.lights, {},
                    [](const LightAtPixel& light) { return std::pair(-luminance(light.lux), light.index); });
  return found;
}

}  // namespace

void LightProbe::run(const gpu::Recorder& recorder, glm::uvec2 pixel, const gpu::Buffer& frame,
                     const gpu::Texture& depth, WGPUBindGroup lighting) {
  if (!kernel_) {
    WGPUDevice device = context_.device();
    bindings_.emplace(device, WGPUShaderStage_Compute,
                      std::vector{gpu::Slot::uniform, gpu::Slot::writable_storage, gpu::depth_slot(options_.samples)});
    buffer_ = context_.make_buffer("light probe", sizeof(Probe));
    const auto module =
        gpu::make_module(device, "light probe",
                         gpu::join({gpu::wgsl_constant("MOST_FINDINGS", PixelLights::max_listed), frame_wgsl(options_),
                                    lighting_.wgsl(1, 0), Shadows::wgsl(), wgsl::light_probe}));
    kernel_ = gpu::make_kernel(device, module.get(), "probe_lights", {bindings_->layout(), lighting_layout_});
  }
  context_.write_in_order(recorder.encoder, buffer_, gpu::bytes_of(Summary{.pixel = pixel}));
  gpu::ComputePass pass(recorder, "probe");
  pass.bind(0, bindings_->bind({frame, buffer_, depth}));
  pass.bind(1, lighting);
  pass.run(kernel_, 1);
}

void LightProbe::read(std::function<void(PixelLights)> done) const {
  if (!kernel_) return done({});
  gpu::read_values<Probe>(context_.device(), buffer_.get(), 1,
                          [done = std::move(done)](const std::vector<Probe>& read) {
                            done(read.empty() ? PixelLights{} : unpack(read[0]));
                          });
}

}  // namespace farol::render
