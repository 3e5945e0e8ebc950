#pragma once

#include <cstdint>
#include <span>

#include "gpu/passes.hpp"
#include "render/draw/draw_list.hpp"

namespace farol::render {

/// What a view's surfaces are drawn with.
struct SurfaceInputs {
  const DrawList& list;
  ViewPipelines pipelines;
  gpu::Resources resources;  ///< For group 0. A pass needs those of the features that its stages read.

  [[nodiscard]] BatchSource source() const { return {list.scene(), list.instance_buffer(), pipelines}; }
  /// The same with more resources, which replace any of the same names.
  [[nodiscard]] SurfaceInputs with(const gpu::Resources& more) const { return {list, pipelines, resources + more}; }
  /// The same with some of the surfaces left out.
  [[nodiscard]] SurfaceInputs only(ViewPipelines::Filter is_drawn) const {
    return {list, pipelines.only(is_drawn), resources};
  }
};

/// Draws batches in one stage, and keeps group 0 for it.
class StageDrawer {
 public:
  StageDrawer(WGPUDevice device, const SurfaceShader& shader, Stage stage)
      : stage_(stage), bindings_(shader.make_view_bindings(device, stage)) {}

  /// Returns the number of draw calls.
  std::uint32_t draw(gpu::RenderPass& pass, const SurfaceInputs& inputs, std::span<const Batch> batches) {
    if (batches.empty()) return 0;
    pass.bind(SurfaceShader::view_group, bindings_.bind(inputs.resources));
    return draw_batches(pass.get(), inputs.source(), batches, stage_);
  }

  /// For a view that does not draw with it, so that it keeps no old resources alive.
  void release() { bindings_.release(); }

 private:
  Stage stage_;
  gpu::Bindings bindings_;
};

}  // namespace farol::render
