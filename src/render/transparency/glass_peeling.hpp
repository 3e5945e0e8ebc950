#pragma once

#include <cstdint>

#include "gpu/uniform.hpp"
#include "render/draw/stage_drawer.hpp"
#include "render/transparency/glass_peeling.wgsl.hpp"

namespace farol::render {

/// Finds the layers of glass at each sample: see glass_peeling.wgsl. It makes nothing until a view needs it.
class GlassPeeling {
 public:
  using Step = DrawList::TransmissionStep;

  static ShadingFeature feature(const RendererOptions& options);

  GlassPeeling(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader);

  /// Makes room for a view that has layers to peel. After some views without any, that room is freed.
  void plan(const View& view, const DrawList& list);
  /// Finds the depth of a step's layer, after counting the layers if it is the farthest.
  void peel(const DrawContext& context, const SurfaceInputs& surfaces, const Step& step);
  /// Of the layer that was peeled last: see peeled_depth.wgsl.
  [[nodiscard]] const gpu::Texture& depth() const { return depth_; }
  /// Puts that depth into the view's depth buffer.
  void commit(const DrawContext& context, const Step& step);

 private:
  gpu::Context& context_;
  std::uint32_t samples_;
  gpu::Uniform<wgsl::Peel> uniform_;
  StageDrawer counter_;
  StageDrawer peeler_;
  StageDrawer nearest_peeler_;
  gpu::Bindings commit_bindings_;
  Owned<WGPURenderPipeline> commit_;
  gpu::Texture layer_counts_;
  gpu::Texture depth_;
  std::uint32_t views_unused_ = 0;
};

}  // namespace farol::render
