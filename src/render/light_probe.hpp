#pragma once

#include <functional>
#include <optional>

#include "farol/renderer.hpp"
#include "lights/lighting.hpp"

namespace farol::render {

/// Finds the lights at one pixel. It makes nothing until it is first used.
class LightProbe {
 public:
  LightProbe(gpu::Context& context, const RendererOptions& options, const lights::Lighting& lighting,
             WGPUBindGroupLayout lighting_layout)
      : context_(context), options_(options), lighting_(lighting), lighting_layout_(lighting_layout) {}

  /// After shading, with lights that keep their identities.
  void run(const gpu::Recorder& recorder, glm::uvec2 pixel, const gpu::Buffer& frame, const gpu::Texture& depth,
           WGPUBindGroup lighting);

  void read(std::function<void(PixelLights)> done) const;

 private:
  gpu::Context& context_;
  const RendererOptions& options_;
  const lights::Lighting& lighting_;
  WGPUBindGroupLayout lighting_layout_;
  std::optional<gpu::Bindings> bindings_;
  gpu::Buffer buffer_;
  gpu::Kernel kernel_;
};

}  // namespace farol::render
