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
  /// Copies what the view's colour texture holds at this point. `layer` has the resources of the peeled layer of glass
  /// that will show it, and is empty for glass that is not peeled.
  void record(const DrawContext& context, const gpu::Resources& layer);

 private:
  struct Level {
    Owned<WGPUTextureView> view;
    gpu::Bindings bindings;
  };

  void fit(const gpu::Texture& color);

  gpu::Context& context_;
  const RendererOptions& options_;
  gpu::Texture stand_in_;
  gpu::Buffer no_peel_;
  gpu::Texture texture_;
  std::vector<Level> levels_;
  Owned<WGPUSampler> sampler_;
  gpu::Kernel copy_;
  gpu::Kernel shrink_;
};

}  // namespace farol::render
