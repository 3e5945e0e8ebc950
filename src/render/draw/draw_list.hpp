#pragma once

#include <cstdint>
#include <vector>

#include "gpu/passes.hpp"
#include "render/common/view.hpp"
#include "render/draw/batches.hpp"
#include "render/draw/glass_groups.hpp"

namespace farol::render {

/// What one view draws: the objects in its frustum. The opaque ones go by pipeline, and the rest in steps from back to
/// front.
class DrawList {
 public:
  /// Blended objects, from back to front. Those in the middle need order-independent transparency.
  struct BlendedBatches {
    std::span<const Batch> sorted_behind;
    std::span<const Batch> unsortable;
    std::span<const Batch> sorted_in_front;
  };

  /// A step must be whole before the next begins. A group's glass is drawn a layer at a time, from back to front.
  struct TransmissionStep {
    enum class Kind : std::uint8_t {
      opaque,        ///< The opaque surfaces, and then `blended`.
      behind_layer,  ///< Those parts of `blended` that lie behind this layer of glass.
      layer,         ///< This layer of glass, and after the nearest one all that is left of `blended`.
    };

    Kind kind = Kind::opaque;
    BlendedBatches blended;
    std::span<const Batch> glass;  ///< All of the group's, by pipeline.
    std::uint32_t layer = 0;       ///< From 1, which is the nearest.
    std::uint32_t layer_count = 0;
    bool blends_behind_glass = false;  ///< Whether each of the group's layers has a step of the kind `behind_layer`.

    /// If not, the group is one layer that the plain depth test finds.
    [[nodiscard]] bool is_peeled() const { return layer_count > 1 || blends_behind_glass; }
    /// Whether this is the first step that needs its layer's depth.
    [[nodiscard]] bool peels() const { return is_peeled() && (kind == Kind::behind_layer || !blends_behind_glass); }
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
  /// The first is of the kind `opaque`, and no other is.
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
  void add_steps(const GlassGroup& group);
  BlendedBatches batch_blended(std::span<const SeeThroughObject> items);
  std::span<const Batch> batch_see_through(std::span<const SeeThroughObject> items);
  void append(std::vector<Batch>& batches, const DrawGroup& group, std::uint32_t object, bool may_share);

  gpu::Context& context_;
  const SceneMirror& scene_;
  gpu::Buffer instance_buffer_;
  std::vector<std::uint16_t> in_view_;  // By object. A store to a byte could alias anything.
  std::vector<std::uint32_t> instances_;
  std::vector<std::uint32_t> uploaded_instances_;
  std::vector<SeeThroughObject> see_through_objects_;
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
