#include "render/ordered_triangles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_inverse.hpp>
#include <utility>

namespace farol::render {
namespace {

// Enough for the indices of 4,096 triangles.
constexpr std::uint64_t upload_bytes_per_view = 64 << 10;
// An object with indices of its own is no longer instanced, and a draw call costs the CPU about so many triangles.
constexpr std::size_t triangles_per_call = 256;

}  // namespace

void OrderedTriangles::begin(glm::dvec4 eye) {
  eye_ = eye;
  jobs_.clear();
  index_count_ = 0;
  triangles_charged_ = 0;
}

std::optional<std::uint32_t> OrderedTriangles::add(const TriangleOrder& order, const glm::mat4& world_from_mesh) {
  const std::size_t charged = triangles_charged_ + std::max(order.index_count() / 3, triangles_per_call);
  if (charged > max_ordered_triangles) return {};
  const glm::vec4 eye_in_mesh(glm::vec3(glm::affineInverse(glm::dmat4(world_from_mesh)) * eye_), eye_.w);
  // An object that is scaled flat has no layers.
  if (!std::isfinite(glm::length(eye_in_mesh))) return {};
  jobs_.push_back({&order, eye_in_mesh});
  triangles_charged_ = charged;
  return std::exchange(index_count_, index_count_ + order.index_count());
}

void OrderedTriangles::upload(const gpu::Recorder& recorder, std::uint64_t grouping) {
  if (jobs_.empty() || (jobs_ == uploaded_jobs_ && grouping == uploaded_grouping_)) return;
  indices_.clear();
  for (const Job& job : jobs_) job.order->append(job.eye_in_mesh, indices_);
  if (!context_) context_.emplace(device_, upload_bytes_per_view);
  const std::span bytes = std::as_bytes(std::span(indices_));
  context_->fit(buffer_, "ordered triangles", bytes.size(), WGPUBufferUsage_Index | WGPUBufferUsage_CopyDst);
  context_->write_in_order(recorder.encoder, buffer_, bytes);
  uploaded_jobs_ = jobs_;
  uploaded_grouping_ = grouping;
}

}  // namespace farol::render
