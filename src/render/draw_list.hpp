#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gpu/passes.hpp"
#include "render/batches.hpp"
#include "render/frame_uniform.hpp"
#include "render/ordered_triangles.hpp"

namespace farol::render {

/// What one view draws: the objects in its frustum, the opaque ones by pipeline, and the rest in layers from back to
/// front.
class DrawList {
 public:
  /// What is drawn between two copies of the frame.
  struct Layer {
    std::span<const Batch> glass;    ///< By pipeline.
    std::span<const Batch> blended;  ///< Back to front.
  };

  DrawList(gpu::Context& context, const SceneMirror& scene);

  /// `objects` are those that the mirror has. Of `frame`, only the camera need be set.
  void build(const gpu::Recorder& recorder, std::span<const Object> objects, const FrameUniform& frame,
             glm::vec3 line_of_sight);

  /// Draws batches, and binds groups 2 and 3 for them. Returns the number of draw calls.
  std::uint32_t draw(gpu::RenderPass& pass, std::span<const Batch> batches, const SurfacePipelines& pipelines,
                     Stage stage) const {
    return draw_batches(pass.get(), source(), batches, pipelines, stage);
  }
  [[nodiscard]] BatchSource source() const { return {scene_, instance_buffer_, object_group_}; }

  [[nodiscard]] std::span<const Batch> opaque() const { return opaque_; }
  /// All of the layers' batches.
  [[nodiscard]] std::span<const Batch> see_through() const { return see_through_; }
  /// At least one. Nothing in the first refracts.
  [[nodiscard]] std::span<const Layer> layers() const { return layers_; }
  /// The object of each instance.
  [[nodiscard]] std::span<const std::uint32_t> instances() const { return instances_; }
  [[nodiscard]] std::uint32_t object_count() const { return object_count_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] const Bounds& see_through_bounds() const { return see_through_bounds_; }
  [[nodiscard]] Brightness brightness() const { return brightness_; }
  [[nodiscard]] WGPUBindGroupLayout object_layout() const { return object_bindings_.layout(); }
  /// Of what it has made outside the context that it was given.
  [[nodiscard]] gpu::Ledger ledger() const { return ordered_triangles_.ledger(); }

 private:
  struct SeeThroughObject {
    float depth;
    std::uint32_t object;
    const DrawGroup* group;
    std::uint32_t copies_after = 0;
    std::optional<std::uint32_t> first_ordered_index;
  };

  /// Returns how many copies of the frame are needed.
  std::uint32_t order_see_through(const glm::mat4& clip_from_offset, glm::vec3 eye);
  void order_triangles(const gpu::Recorder& recorder, std::span<const Object> objects, const FrameUniform& frame);
  void batch_layers(std::uint32_t copy_count);
  void append(std::vector<Batch>& batches, const DrawGroup& group, std::uint32_t object, bool may_share);

  gpu::Context& context_;
  const SceneMirror& scene_;
  gpu::Bindings object_bindings_;
  WGPUBindGroup object_group_ = nullptr;
  gpu::Buffer instance_buffer_;
  OrderedTriangles ordered_triangles_;
  std::vector<std::uint16_t> in_view_;  // By object. A store to a byte could alias anything.
  std::vector<std::uint32_t> instances_;
  std::vector<std::uint32_t> uploaded_instances_;
  std::vector<SeeThroughObject> see_through_objects_;
  std::vector<Batch> opaque_;
  std::vector<Batch> see_through_;
  std::vector<Layer> layers_;
  std::uint32_t object_count_ = 0;
  Bounds bounds_;
  Bounds see_through_bounds_;
  Brightness brightness_;
};

}  // namespace farol::render
