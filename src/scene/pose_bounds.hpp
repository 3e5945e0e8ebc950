#pragma once

#include <cstddef>
#include <vector>

#include "farol/mesh.hpp"

namespace farol {

/// Bounds a mesh in any pose without a pass over its vertices. Each joint has a box around the vertices that it
/// influences. A skinned vertex is a weighted mean of points in the transformed boxes, so it lies in the box around
/// them.
class PoseBounds {
 public:
  explicit PoseBounds(const Mesh& mesh);

  /// Refuses a pose that has joints, but fewer than the mesh uses.
  Status check_joints(const Pose& pose) const;

  /// Costs a step for each joint and each morph target.
  [[nodiscard]] Bounds in(const Pose& pose) const;

 private:
  Bounds whole_;
  Bounds without_joint_;
  std::vector<Bounds> by_joint_;
  std::vector<Bounds> displacements_by_target_;
};

}  // namespace farol
