#pragma once

#include "render/draw/bundles.hpp"

namespace farol::render {

/// Draws the depth of the opaque surfaces, so that each pixel is shaded once and the light lists fit what is visible.
class Prepass {
 public:
  Prepass(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader)
      : bundles_(context, options, shader, Stage::depth),
        no_depth_(context.make_texture("no depth", {.format = depth_format, .samples = options.samples})) {}

  /// Returns `prepass_depth`, which is a stand-in if the renderer has no prepass.
  gpu::Resources record(const DrawContext& context, const SurfaceInputs& surfaces) {
    if (!context.view.has_prepass) return {{"prepass_depth", no_depth_}};
    gpu::RenderPass pass(context.recorder, "prepass", context.view.depth_attachment(gpu::Access::clear));
    bundles_.draw(pass, surfaces);
    return {{"prepass_depth", context.view.depth}};
  }

 private:
  Bundles bundles_;
  gpu::Texture no_depth_;
};

}  // namespace farol::render
