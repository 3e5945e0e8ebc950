#pragma once

#include <vector>

#include "render/common/shading_feature.hpp"
#include "render/common/view.hpp"

namespace farol::render {

/// What glass shows: a copy of the frame before it, with blurred levels for rough glass.
class Backdrop {
 public:
  /// How glass looks through it.
  static ShadingFeature feature();

  Backdrop(gpu::Context& context, const RendererOptions& options);

  /// Makes room for a copy of the view, if it `is_needed`. Returns the resource of `feature`.
  gpu::Resources plan(const View& view, bool is_needed);
  /// Copies what the view's colour texture holds at this point, for a peeled layer of glass if there is one.
  void record(const DrawContext& context, const gpu::Texture* peeled_depth);

 private:
  struct Level {
    Owned<WGPUTextureView> view;
    gpu::Bindings bindings;
  };

  void fit(const gpu::Texture& color);

  gpu::Context& context_;
  const RendererOptions& options_;
  gpu::Texture stand_in_;
  gpu::Texture texture_;
  std::vector<Level> levels_;
  Owned<WGPUSampler> sampler_;
  gpu::Kernel copy_;
  gpu::Kernel copy_behind_layer_;
  gpu::Kernel shrink_;
};

}  // namespace farol::render
