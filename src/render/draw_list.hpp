#pragma once

#include <cstdint>
#include <vector>

#include "gpu/passes.hpp"
#include "render/scene_mirror.hpp"
#include "render/surface_pipelines.hpp"

namespace farol::render {

/// One draw call: some of a group's objects, which are consecutive instances.
struct Batch {
  const DrawGroup* group = nullptr;
  std::uint32_t first_instance = 0;
  std::uint32_t instance_count = 0;
};

/// What one view draws: the objects in its frustum, the opaque ones by pipeline and the blended ones back to front.
class DrawList {
 public:
  DrawList(gpu::Context& context, const SceneMirror& scene);

  /// `clip_from_offset` takes positions relative to `eye`, and gives reversed depth.
  void build(const gpu::Recorder& recorder, const glm::mat4& clip_from_offset, glm::vec3 eye, glm::vec3 line_of_sight);

  /// Draws batches, and binds groups 2 and 3 for them. Returns the number of draw calls.
  std::uint32_t draw(gpu::RenderPass& pass, std::span<const Batch> batches, const SurfacePipelines& pipelines,
                     Stage stage) const;

  [[nodiscard]] std::span<const Batch> opaque() const { return opaque_; }
  [[nodiscard]] std::span<const Batch> blended() const { return blended_; }
  /// The object of each instance.
  [[nodiscard]] std::span<const std::uint32_t> instances() const { return instances_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] const Bounds& blended_bounds() const { return blended_bounds_; }
  [[nodiscard]] Brightness brightness() const { return brightness_; }
  [[nodiscard]] WGPUBindGroupLayout object_layout() const { return object_bindings_.layout(); }

 private:
  struct BlendedObject {
    float depth;
    std::uint32_t object;
    const DrawGroup* group;
  };

  void append(std::vector<Batch>& batches, const DrawGroup& group, std::uint32_t object, bool may_share);

  gpu::Context& context_;
  const SceneMirror& scene_;
  gpu::Bindings object_bindings_;
  WGPUBindGroup object_group_ = nullptr;
  gpu::Buffer instance_buffer_;
  std::vector<std::uint32_t> instances_;
  std::vector<std::uint32_t> uploaded_instances_;
  std::vector<BlendedObject> blended_objects_;
  std::vector<Batch> opaque_;
  std::vector<Batch> blended_;
  Bounds bounds_;
  Bounds blended_bounds_;
  Brightness brightness_;
};

}  // namespace farol::render
