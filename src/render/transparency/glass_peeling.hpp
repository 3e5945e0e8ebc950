#pragma once

#include <cstdint>

#include "render/draw/stage_drawer.hpp"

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
  /// `peel` and `peeled_depth`, of the layer that was peeled last: see peeled_depth.wgsl.
  [[nodiscard]] gpu::Resources resources() const { return {{"peel", uniform_}, {"peeled_depth", depth_}}; }
  [[nodiscard]] const gpu::Texture& depth() const { return depth_; }
  /// Copies a word that is 0 if no sample has that layer.
  void copy_presence(WGPUCommandEncoder encoder, const gpu::Buffer& into, std::uint64_t offset) const;
  /// Puts that layer's depth into the view's depth buffer.
  void commit(const DrawContext& context);

 private:
  void compile();
  void count_layers(const DrawContext& context, const SurfaceInputs& surfaces, const Step& step);

  gpu::Context& context_;
  const RendererOptions& options_;
  StageDrawer counter_;
  StageDrawer peeler_;
  StageDrawer nearest_peeler_;
  gpu::Bindings area_bindings_;
  gpu::Bindings reset_bindings_;
  gpu::Bindings commit_bindings_;
  gpu::Kernel find_layer_areas_;
  Owned<WGPURenderPipeline> reset_;
  Owned<WGPURenderPipeline> commit_;
  gpu::Buffer uniform_;
  gpu::Buffer layer_areas_;
  gpu::Texture layer_counts_;
  gpu::Texture depth_;
  std::uint32_t views_unused_ = 0;
};

}  // namespace farol::render
