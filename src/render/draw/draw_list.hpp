#pragma once

#include <cstdint>
#include <vector>

#include "gpu/passes.hpp"
#include "render/common/view.hpp"
#include "render/draw/batches.hpp"
#include "render/draw/unsortable.hpp"

namespace farol::render {

/// What one view draws: the objects in its frustum. The opaque ones go by pipeline, and the rest in steps from back to
/// front.
class DrawList {
 public:
  /// Glass shows a copy of the frame. A step is what is drawn after one such copy and before the next.
  struct TransmissionStep {
    std::span<const Batch> glass;  ///< By pipeline.
    // The blended objects, from back to front. Those in the middle need order-independent transparency.
    std::span<const Batch> sorted_behind;
    std::span<const Batch> unsortable;
    std::span<const Batch> sorted_in_front;
  };

  DrawList(gpu::Context& context, const SceneMirror& scene) : context_(context), scene_(scene) {}

  /// `objects` are those that the mirror has. Returns the list itself, which holds until the next call.
  const DrawList& build(const DrawContext& context, std::span<const Object> objects);

  [[nodiscard]] const SceneMirror& scene() const { return scene_; }
  /// The object of each instance, as a vertex buffer.
  [[nodiscard]] const gpu::Buffer& instance_buffer() const { return instance_buffer_; }

  [[nodiscard]] std::span<const Batch> opaque() const { return opaque_; }
  /// All of the steps' batches.
  [[nodiscard]] std::span<const Batch> see_through() const { return see_through_; }
  /// At least one. Nothing in the first refracts.
  [[nodiscard]] std::span<const TransmissionStep> steps() const { return steps_; }
  /// Those of some see-through batches that may reach into a band of the picture's rows.
  [[nodiscard]] std::vector<Batch> within(std::span<const Batch> batches, const Viewport& band, glm::uvec2 size) const;
  /// Of the unsortable objects of all steps.
  [[nodiscard]] std::span<const BlendedShape> unsortable_shapes() const { return unsortable_shapes_; }
  /// The object of each instance.
  [[nodiscard]] std::span<const std::uint32_t> instances() const { return instances_; }
  [[nodiscard]] std::uint32_t object_count() const { return object_count_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] const Bounds& see_through_bounds() const { return see_through_bounds_; }
  [[nodiscard]] Brightness brightness() const { return brightness_; }

 private:
  struct SeeThroughObject {
    float depth;
    std::uint32_t object;
    const DrawGroup* group;
    BlendedShape shape;
    std::uint32_t copies_after = 0;
  };

  void add_see_through(const DrawGroup& group, std::uint32_t object, const glm::mat4& world_from_mesh,
                       const View& view);
  /// Returns how many copies of the frame are needed.
  std::uint32_t order_see_through();
  void batch_steps(std::uint32_t copy_count);
  std::span<const Batch> batch_see_through(std::span<const SeeThroughObject> items);
  void append(std::vector<Batch>& batches, const DrawGroup& group, std::uint32_t object, bool may_share);

  gpu::Context& context_;
  const SceneMirror& scene_;
  gpu::Buffer instance_buffer_;
  std::vector<std::uint16_t> in_view_;  // By object. A store to a byte could alias anything.
  std::vector<std::uint32_t> instances_;
  std::vector<std::uint32_t> uploaded_instances_;
  std::vector<SeeThroughObject> see_through_objects_;
  std::vector<BlendedShape> step_shapes_;
  std::vector<BlendedShape> unsortable_shapes_;
  std::vector<Batch> opaque_;
  std::vector<Batch> see_through_;
  std::vector<ScreenArea> see_through_areas_;  // By batch.
  std::vector<TransmissionStep> steps_;
  std::uint32_t object_count_ = 0;
  Bounds bounds_;
  Bounds see_through_bounds_;
  Brightness brightness_;
};

}  // namespace farol::render
