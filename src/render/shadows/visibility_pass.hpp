#pragma once

#include <optional>

#include "gpu/uniform.hpp"
#include "render/common/shading_feature.hpp"
#include "render/common/view.hpp"

namespace farol::render {

/// Traces the shadows of the surfaces in the prepass's depth, in compute, and leaves the results for their fragments.
/// visibility_records.wgsl describes those. A fragment without a record traces its own rays, so none is ever needed.
class VisibilityPass {
 public:
  /// `tracing` has the WGSL and bindings of the lights and of shadow rays.
  VisibilityPass(gpu::Context& context, const RendererOptions& options, const ShadingFeature& tracing);

  /// Makes room for a view whose points have about so many lights to consider, and returns `visibility_heads` and
  /// `visibility_pool`.
  gpu::Resources plan(const DrawContext& context, double entries_per_point);
  /// Fills in some rows of the view that was planned. `inputs` hold the result of `plan`.
  void record(const DrawContext& context, const gpu::Resources& inputs, Strip rows);

 private:
  gpu::Context& context_;
  std::uint32_t samples_;
  gpu::Bindings bindings_;
  gpu::Kernel trace_pixels_;
  gpu::Kernel trace_jobs_;
  gpu::Uniform<glm::uvec2> rows_;
  gpu::Texture heads_;
  gpu::Buffer pool_;
  gpu::Buffer cursor_;
};

inline constexpr WGPUTextureFormat visibility_format = WGPUTextureFormat_RGBA32Uint;

}  // namespace farol::render
