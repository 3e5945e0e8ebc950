#include "render/meshes/pose_store.hpp"

#include <algorithm>
#include <format>

namespace farol::render {
namespace {

constexpr std::size_t rows_per_joint = 3;

std::size_t element_count(const Pose& pose) {
  return rows_per_joint * pose.mesh_from_bound.size() + gpu::divide_up<std::size_t>(pose.morph_weights.size(), 4);
}

}  // namespace

Result<bool> PoseStore::sync(const Collection<Pose>& poses) {
  if (poses.revision() == seen_) return false;
  std::uint64_t total = 0;
  for (const Pose& pose : poses.slots()) total += element_count(pose);
  if (total * sizeof(glm::vec4) > context_.max_storage_bytes()) {
    return Error{std::format("the poses' {} bytes are past the device's limit of {}", total * sizeof(glm::vec4),
                             context_.max_storage_bytes())};
  }

  // Poses are packed end to end, so one that changes size moves those after it.
  if (context_.fit(buffer_, "poses", total * sizeof(glm::vec4))) seen_ = {};
  entries_.resize(poses.slot_count());
  std::uint32_t offset = 0;
  for (std::uint32_t slot = 0; slot < poses.slot_count(); ++slot) {
    const Pose& pose = poses.slots()[slot];
    Entry& entry = entries_[slot];
    if (entry.joints_offset != offset) seen_ = {};
    entry.joints_offset = offset;
    entry.weights_offset = offset + static_cast<std::uint32_t>(rows_per_joint * pose.mesh_from_bound.size());
    entry.end_offset = offset += static_cast<std::uint32_t>(element_count(pose));
  }
  elements_.resize(total);

  ++version_;
  std::vector<SlotRange> changed;
  for (const SlotRange range : poses.changes_since(seen_)) {
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) {
      const Pose& pose = poses.slots()[slot];
      Entry& entry = entries_[slot];
      entry.version = version_;
      auto row = elements_.begin() + entry.joints_offset;
      for (const glm::mat4& joint : pose.mesh_from_bound) {
        const glm::mat4 rows = glm::transpose(joint);
        row = std::ranges::copy(std::array{rows[0], rows[1], rows[2]}, row).out;
      }
      for (std::size_t i = 0; i < pose.morph_weights.size(); ++i) {
        elements_[entry.weights_offset + i / 4][static_cast<glm::length_t>(i % 4)] = pose.morph_weights[i];
      }
    }
    const std::uint32_t first = entries_[range.first].joints_offset;
    changed.push_back({first, entries_[range.end() - 1].end_offset - first});
  }
  for (const SlotRange range : bridge_gaps(changed, gpu::write_cost_bytes / sizeof(glm::vec4))) {
    context_.write(buffer_.get(), range.first * sizeof(glm::vec4),
                   std::as_bytes(std::span(elements_).subspan(range.first, range.count)));
  }
  seen_ = poses.revision();
  return true;
}

}  // namespace farol::render
