#pragma once

#include <cstdint>
#include <vector>

#include "gpu/passes.hpp"
#include "render/batches.hpp"
#include "render/frame_uniform.hpp"
#include "render/tangle.hpp"

namespace farol::render {

/// What one view draws: the objects in its frustum, the opaque ones by pipeline, and the rest in layers from back to
/// front.
class DrawList {
 public:
  /// What is drawn between two copies of the frame.
  struct Layer {
    std::span<const Batch> glass;  ///< By pipeline.
    // The blended objects, from back to front.
    std::span<const Batch> behind_tangle;
    std::span<const Batch> tangle;
    std::span<const Batch> before_tangle;
  };

  DrawList(gpu::Context& context, const SceneMirror& scene);

  /// `objects` are those that the mirror has. Of `frame`, only the camera need be set.
  void build(const gpu::Recorder& recorder, std::span<const Object> objects, const FrameUniform& frame,
             glm::vec3 line_of_sight);

  [[nodiscard]] BatchSource source() const { return {scene_, instance_buffer_, object_group_}; }

  [[nodiscard]] std::span<const Batch> opaque() const { return opaque_; }
  /// All of the layers' batches.
  [[nodiscard]] std::span<const Batch> see_through() const { return see_through_; }
  /// At least one. Nothing in the first refracts.
  [[nodiscard]] std::span<const Layer> layers() const { return layers_; }
  /// Those of some see-through batches that may reach into a band of the picture's rows.
  [[nodiscard]] std::vector<Batch> within(std::span<const Batch> batches, const Viewport& band, glm::uvec2 size) const;
  /// Of the objects in the layers' tangles.
  [[nodiscard]] std::span<const BlendedShape> tangled_shapes() const { return tangled_shapes_; }
  /// The object of each instance.
  [[nodiscard]] std::span<const std::uint32_t> instances() const { return instances_; }
  [[nodiscard]] std::uint32_t object_count() const { return object_count_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] const Bounds& see_through_bounds() const { return see_through_bounds_; }
  [[nodiscard]] Brightness brightness() const { return brightness_; }
  [[nodiscard]] WGPUBindGroupLayout object_layout() const { return object_bindings_.layout(); }

 private:
  struct SeeThroughObject {
    float depth;
    std::uint32_t object;
    const DrawGroup* group;
    BlendedShape shape;
    std::uint32_t copies_after = 0;
  };

  void add_see_through(const DrawGroup& group, std::uint32_t object, const glm::mat4& world_from_mesh,
                       const FrameUniform& frame, glm::vec3 line_of_sight);
  /// Returns how many copies of the frame are needed.
  std::uint32_t order_see_through();
  void batch_layers(std::uint32_t copy_count);
  std::span<const Batch> batch_see_through(std::span<const SeeThroughObject> items);
  void append(std::vector<Batch>& batches, const DrawGroup& group, std::uint32_t object, bool may_share);

  gpu::Context& context_;
  const SceneMirror& scene_;
  gpu::Bindings object_bindings_;
  WGPUBindGroup object_group_ = nullptr;
  gpu::Buffer instance_buffer_;
  std::vector<std::uint16_t> in_view_;  // By object. A store to a byte could alias anything.
  std::vector<std::uint32_t> instances_;
  std::vector<std::uint32_t> uploaded_instances_;
  std::vector<SeeThroughObject> see_through_objects_;
  std::vector<BlendedShape> layer_shapes_;
  std::vector<BlendedShape> tangled_shapes_;
  std::vector<Batch> opaque_;
  std::vector<Batch> see_through_;
  std::vector<ScreenArea> see_through_areas_;  // By batch.
  std::vector<Layer> layers_;
  std::uint32_t object_count_ = 0;
  Bounds bounds_;
  Bounds see_through_bounds_;
  Brightness brightness_;
};

}  // namespace farol::render
