#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gpu/passes.hpp"
#include "render/batches.hpp"

namespace farol::render {

/// The indices that draw a view's blended meshes from back to front. They are written again only if the eye or one of
/// the objects has moved.
class OrderedTriangles {
 public:
  explicit OrderedTriangles(WGPUDevice device) : device_(device) {}

  /// Starts a view. `eye` is in the world, as `TriangleOrder` takes it.
  void begin(glm::dvec4 eye);
  /// Returns where an object's indices will start, unless the view has no room left for them.
  std::optional<std::uint32_t> add(const TriangleOrder& order, const glm::mat4& world_from_mesh);
  /// `grouping` is the mirror's, and so tells whether the orders are still the same.
  void upload(const gpu::Recorder& recorder, std::uint64_t grouping);

  /// After `upload`.
  [[nodiscard]] WGPUBuffer indices() const { return buffer_.get(); }
  [[nodiscard]] gpu::Ledger ledger() const { return context_ ? context_->ledger() : gpu::Ledger(); }

 private:
  struct Job {
    const TriangleOrder* order;
    glm::vec4 eye_in_mesh;

    bool operator==(const Job&) const = default;
  };

  WGPUDevice device_;
  std::optional<gpu::Context> context_;  // Made for the first job.
  gpu::Buffer buffer_;
  glm::dvec4 eye_{0};
  std::vector<Job> jobs_;
  std::uint32_t index_count_ = 0;
  std::size_t triangles_charged_ = 0;
  std::vector<Job> uploaded_jobs_;
  std::uint64_t uploaded_grouping_ = 0;
  std::vector<std::uint32_t> indices_;
};

}  // namespace farol::render
