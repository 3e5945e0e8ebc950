#pragma once

#include <cstdint>

#include "render/common/strips.hpp"
#include "render/draw/bundles.hpp"
#include "render/environment/background.hpp"

namespace farol::render {

/// Shades the background and the opaque surfaces. The farthest blended ones follow in the same render pass, as far as
/// sorting orders them and no glass lies behind them.
class OpaquePass {
 public:
  OpaquePass(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader)
      : background_(context.device(), options),
        bundles_(context, options, shader, Stage::shade),
        blended_(context.device(), shader, Stage::shade) {}

  /// Returns the number of draw calls.
  std::uint32_t record(const DrawContext& context, const SurfaceInputs& surfaces, const StepRows& rows,
                       bool has_environment);
  /// Draws over what `record` has left, with no clear and no background.
  std::uint32_t record_over(const DrawContext& context, const SurfaceInputs& surfaces, Strip rows);

 private:
  std::uint32_t draw_surfaces(gpu::RenderPass& pass, const SurfaceInputs& surfaces);

  BackgroundFill background_;
  Bundles bundles_;
  StageDrawer blended_;
};

}  // namespace farol::render
