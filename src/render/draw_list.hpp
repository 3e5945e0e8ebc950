#pragma once

#include <cstdint>
#include <vector>

#include "gpu/passes.hpp"
#include "render/batches.hpp"

namespace farol::render {

/// What one view draws: the objects in its frustum, the opaque ones and glass by pipeline, and the blended ones back to
/// front.
class DrawList {
 public:
  DrawList(gpu::Context& context, const SceneMirror& scene);

  /// `clip_from_offset` takes positions relative to `eye`, and gives reversed depth.
  void build(const gpu::Recorder& recorder, const glm::mat4& clip_from_offset, glm::vec3 eye, glm::vec3 line_of_sight);

  /// Draws batches, and binds groups 2 and 3 for them. Returns the number of draw calls.
  std::uint32_t draw(gpu::RenderPass& pass, std::span<const Batch> batches, const SurfacePipelines& pipelines,
                     Stage stage) const {
    return draw_batches(pass.get(), source(), batches, pipelines, stage);
  }
  [[nodiscard]] BatchSource source() const { return {scene_, instance_buffer_, object_group_}; }

  [[nodiscard]] std::span<const Batch> opaque() const { return opaque_; }
  /// The next three together, in the order in which they are drawn.
  [[nodiscard]] std::span<const Batch> see_through() const { return see_through_; }
  /// The blended batches that glass may show: all of them, if nothing refracts.
  [[nodiscard]] std::span<const Batch> behind_glass() const { return see_through().first(glass_first_); }
  [[nodiscard]] std::span<const Batch> glass() const {
    return see_through().subspan(glass_first_, glass_end_ - glass_first_);
  }
  [[nodiscard]] std::span<const Batch> before_glass() const { return see_through().subspan(glass_end_); }
  [[nodiscard]] bool refracts() const { return glass_first_ < see_through_.size(); }
  /// The object of each instance.
  [[nodiscard]] std::span<const std::uint32_t> instances() const { return instances_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] const Bounds& see_through_bounds() const { return see_through_bounds_; }
  [[nodiscard]] Brightness brightness() const { return brightness_; }
  [[nodiscard]] WGPUBindGroupLayout object_layout() const { return object_bindings_.layout(); }

 private:
  struct SeeThroughObject {
    float depth;
    std::uint32_t object;
    const DrawGroup* group;
  };

  void order_see_through();
  void append(std::vector<Batch>& batches, const DrawGroup& group, std::uint32_t object, bool may_share);

  gpu::Context& context_;
  const SceneMirror& scene_;
  gpu::Bindings object_bindings_;
  WGPUBindGroup object_group_ = nullptr;
  gpu::Buffer instance_buffer_;
  std::vector<std::uint16_t> in_view_;  // By object. A store to a byte could alias anything.
  std::vector<std::uint32_t> instances_;
  std::vector<std::uint32_t> uploaded_instances_;
  std::vector<SeeThroughObject> blended_objects_;
  std::vector<SeeThroughObject> glass_objects_;
  std::vector<Batch> opaque_;
  std::vector<Batch> see_through_;
  std::size_t glass_first_ = 0;
  std::size_t glass_end_ = 0;
  Bounds bounds_;
  Bounds see_through_bounds_;
  Brightness brightness_;
};

}  // namespace farol::render
