// Classic clustered shading: see grid.wgsl.

#include "lights/grid/grid.hpp"

#include <cmath>
#include <optional>

#include "lights/exhaustive/exhaustive.hpp"
#include "lights/grid/grid.wgsl.hpp"
#include "lights/grid/grid_lookup.wgsl.hpp"

namespace farol::lights {
namespace {

/// Whether two views have the same cell boxes. Turning the camera adds rounding noise, far below the boxes' margin.
bool same_boxes(const ViewUniform& a, const ViewUniform& b) {
  const auto near = [](glm::vec4 x, glm::vec4 y) { return glm::distance(x, y) <= 1e-6F * glm::length(x) + 1e-9F; };
  const auto slicing = [](const DepthSlices& slices) {
    return glm::vec4(slices.scale, slices.bias, slices.near_depth, 0);
  };
  // Scaled to the whole viewport, so that the per-pixel terms are not negligible next to the constant term.
  const glm::vec4 extent(a.viewport_size, 1, 0);
  const auto same_rays = [&](const glm::mat2x4& x, const glm::mat2x4& y) {
    return near(x[0] * extent, y[0] * extent) && near(x[1] * extent, y[1] * extent);
  };
  return a.viewport_size == b.viewport_size && a.slices.linear == b.slices.linear &&
         near(slicing(a.slices), slicing(b.slices)) && same_rays(a.ray_origin, b.ray_origin) &&
         same_rays(a.ray_slope, b.ray_slope);
}

class Grid final : public Strategy {
 public:
  explicit Grid(const StrategySetup& setup)
      : size_(setup.options.grid),
        slices_(setup.options.slices),
        boxes_(setup.context.make_buffer("grid boxes", std::uint64_t{cell_count()} * 2 * sizeof(glm::vec4))),
        bindings_(setup.context.device(), WGPUShaderStage_Compute,
                  {gpu::binding::writable_storage("boxes", "array<Box>")}),
        culling_(setup, "grid", wgsl::grid, bindings_),
        build_boxes_(culling_.make_kernel("build_boxes")),
        assign_lights_(culling_.make_kernel("assign_lights")) {}

  void plan(const gpu::Recorder& /*recorder*/, Job& job) override {
    ViewUniform& uniform = job.uniform;
    uniform.tiles = {.per_pixel = glm::vec2(size_) / uniform.viewport_size, .count = size_};
    const DepthRange clip = job.geometry.clip_depths(job.view.scene_bounds);
    const bool perspective = job.geometry.is_perspective();
    // A very close near plane would spend most slices on the first centimetres.
    uniform.slices = perspective && slices_ == Slices::exponential
                         ? exponential_slices(size_.z, std::max(clip.nearest, clip.farthest / 1e4), clip.farthest)
                         : linear_slices(size_.z, clip.nearest, clip.farthest);
    if (perspective) uniform.slices.near_depth = 0;
    culling_.plan(uniform, 2 * cell_count(), cell_count());
  }

  void assign(const gpu::Recorder& recorder, const Job& job, const ListTarget& target) override {
    WGPUBindGroup boxes = bindings_.bind({{"boxes", boxes_}});
    if (!boxes_view_ || !same_boxes(*boxes_view_, job.uniform)) {
      boxes_view_ = job.uniform;
      gpu::ComputePass pass(recorder, "cells");
      culling_.bind(pass, target, boxes);
      pass.run(build_boxes_, gpu::divide_up(size_.x, 16U), gpu::divide_up(size_.y, 9U), size_.z);
    }
    gpu::ComputePass pass(recorder, "lists");
    culling_.begin(pass, job, target, boxes);
    pass.run_items(assign_lights_, cell_count());
  }

 private:
  [[nodiscard]] std::uint32_t cell_count() const { return size_.x * size_.y * size_.z; }

  glm::uvec3 size_;
  Slices slices_;
  gpu::Buffer boxes_;
  gpu::Bindings bindings_;
  ExhaustiveCulling culling_;
  gpu::Kernel build_boxes_;
  gpu::Kernel assign_lights_;
  std::optional<ViewUniform> boxes_view_;
};

}  // namespace

StrategyDefinition grid_strategy() {
  return {.lookup_wgsl = ExhaustiveCulling::lookup_wgsl(wgsl::grid_lookup), .make = make_strategy<Grid>};
}

}  // namespace farol::lights
