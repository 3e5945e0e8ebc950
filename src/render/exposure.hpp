#pragma once

#include <functional>
#include <optional>

#include "farol/renderer.hpp"
#include "lights/lighting.hpp"
#include "render/brightness.hpp"
#include "render/frame_uniform.hpp"

namespace farol::render {

/// Chooses a frame's exposure, from that frame alone. Real units of light span more than a half float does, so the
/// colour texture holds them times a factor that must be known before shading.
class Exposure {
 public:
  Exposure(gpu::Context& context, const RendererOptions& options, const lights::Lighting& lighting,
           WGPUBindGroupLayout lighting_layout);

  /// Tells the kernels what is known beforehand. `frame` already describes the surroundings.
  void describe(Brightness seen, Background background, FrameUniform& frame) const;

  /// Before shading: sets the stored factor to `fixed`, or to an estimate.
  void begin(const gpu::Recorder& recorder, std::optional<float> fixed, const gpu::Buffer& frame,
             WGPUBindGroup lighting);
  /// After shading: measures the frame, unless its exposure was fixed.
  void end(const gpu::Recorder& recorder, const gpu::Buffer& frame, const gpu::Texture& color);

  /// Compiles what automatic exposure needs.
  void warm();
  void read(std::function<void(float)> done) const;

  /// Holds an `ExposureUniform`.
  [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }

 private:
  gpu::Context& context_;
  const RendererOptions& options_;
  const lights::Lighting& lighting_;
  WGPUBindGroupLayout lighting_layout_;
  gpu::Buffer buffer_;
  gpu::Bindings estimate_bindings_;
  gpu::Bindings meter_bindings_;
  gpu::Kernel estimate_;
  gpu::Kernel meter_;
  bool automatic_ = false;
};

}  // namespace farol::render
