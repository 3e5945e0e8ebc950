#pragma once

#include <array>
#include <functional>
#include <optional>

#include "gpu/uniform.hpp"
#include "render/common/shading_feature.hpp"
#include "render/common/view.hpp"

namespace farol::render {

/// Finds the lights at one pixel. It makes no pipeline until it is first used.
class LightProbe {
 public:
  /// `direct_light` lets a kernel visit the lights, with their shadows.
  LightProbe(gpu::Context& context, const RendererOptions& options, ShadingFeature direct_light)
      : context_(context), options_(options), direct_light_(std::move(direct_light)), pixel_(context, "probed pixel") {}

  /// Does nothing unless the options name a pixel. Call it after shading, with the lights' `identities` on. `inputs`
  /// hold the resources of the view and of its direct light.
  void record(const DrawContext& context, const gpu::Resources& inputs);

  void read(std::function<void(PixelLights)> done) const;

 private:
  void compile(bool with_shadows);

  gpu::Context& context_;
  const RendererOptions& options_;
  ShadingFeature direct_light_;
  gpu::Uniform<glm::uvec2> pixel_;
  std::optional<gpu::Bindings> bindings_;
  gpu::Buffer buffer_;
  std::array<gpu::Kernel, 2> kernels_;  // Without shadows and with them.
};

}  // namespace farol::render
