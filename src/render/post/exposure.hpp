#pragma once

#include <array>
#include <functional>
#include <optional>

#include "gpu/uniform.hpp"
#include "render/common/shading_feature.hpp"
#include "render/draw/draw_list.hpp"
#include "render/post/exposure_hints.wgsl.hpp"

namespace farol::render {

/// The exposure of one view's last frame.
struct ExposureHistory {
  std::optional<float> fixed;
  gpu::Buffer metered;  ///< One float, unless the exposure was fixed.
};

/// Chooses a frame's exposure, from that frame alone. Real units of light span more than a half float does, so the
/// colour texture holds them times a factor that must be known before shading.
class Exposure {
 public:
  /// What is known of a view's light before it is shaded.
  struct Inputs {
    const DrawList& list;
    const gpu::Resources& resources;  ///< Those of the view, its prepass and its direct light.
    bool has_lights = false;
    float environment_nits = 0;
  };

  /// `direct_light` lets a kernel visit the lights, with their shadows, and `recorded_shadows` read those of a pixel.
  Exposure(gpu::Context& context, const RendererOptions& options, ShadingFeature direct_light,
           ShadingFeature recorded_shadows);

  /// Compiles what automatic exposure needs.
  void warm(bool with_shadows);

  /// Before shading: sets the stored factor to the fixed exposure, or to an estimate. Returns `exposure`, and what
  /// `meter` needs.
  gpu::Resources estimate(const DrawContext& context, const Inputs& inputs);
  /// After shading: measures the frame, unless its exposure is fixed, and so makes `exposure` final. Until then unlit
  /// surfaces are drawn black. `inputs` are those of `estimate`, with its results.
  void meter(const DrawContext& context, const gpu::Resources& inputs, ExposureHistory& history);

  /// Gives 0 for a view that has not been drawn.
  void read(const ExposureHistory& history, std::function<void(float)> done) const;

 private:
  gpu::Context& context_;
  const RendererOptions& options_;
  ShadingFeature direct_light_;
  ShadingFeature recorded_shadows_;
  gpu::Uniform<wgsl::ExposureHints> hints_;
  gpu::Buffer buffer_;
  gpu::Buffer light_estimate_;
  gpu::Buffer taps_;
  gpu::Bindings estimate_bindings_;
  gpu::Bindings tap_bindings_;
  gpu::Bindings meter_bindings_;
  std::array<gpu::Kernel, 2> estimate_;  // Without shadows and with them.
  std::array<gpu::Kernel, 2> tap_;
  gpu::Kernel meter_;
};

}  // namespace farol::render
