#pragma once

#include <array>

#include "farol/renderer.hpp"
#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"

namespace farol::render {

/// Fills the samples that no surface covers. It makes no pipeline until it is first used.
class BackgroundFill {
 public:
  BackgroundFill(WGPUDevice device, const RendererOptions& options);

  /// Draws the environment where depth is at the far plane, or transparent black if it is not `shown`. `inputs` hold
  /// the frame, the exposure and the environment's resources. The caller must bind its own group 0 again afterwards.
  void draw(gpu::RenderPass& pass, bool shown, const gpu::Resources& inputs);

 private:
  WGPUDevice device_;
  const RendererOptions& options_;
  gpu::Bindings bindings_;
  Owned<WGPUSampler> wrapping_;
  std::array<Owned<WGPURenderPipeline>, 2> pipeline_by_shown_;
};

}  // namespace farol::render
