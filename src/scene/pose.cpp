// Skins and morph targets on the CPU: the reference for the renderer's deform.wgsl, and bounds for its culling.

#include <algorithm>
#include <format>

#include "scene/pose_bounds.hpp"

namespace farol {
namespace {

template <class Vector, class Displacement>
void displace(std::vector<Vector>& values, const std::vector<Displacement>& displacements, float weight) {
  for (std::size_t vertex = 0; vertex < displacements.size(); ++vertex) {
    for (glm::length_t i = 0; i < Displacement::length(); ++i) values[vertex][i] += weight * displacements[vertex][i];
  }
}

glm::mat4 blend_joints(std::span<const Influence> influences, const Pose& pose) {
  glm::mat4 sum(0);
  float total_weight = 0;
  for (const auto [joint, weight] : influences) {
    if (weight == 0) continue;
    sum += weight * pose.mesh_from_bound[joint];
    total_weight += weight;
  }
  return total_weight == 0 ? glm::mat4(1) : sum / total_weight;
}

glm::vec3 direction_of(glm::vec3 vector) {
  return vector == glm::vec3(0) ? vector : glm::vec3(glm::normalize(glm::dvec3(vector)));
}

void move_vertex(Mesh& mesh, std::size_t vertex, const glm::mat4& transform) {
  const glm::mat3 axes(transform);
  const float handedness = glm::determinant(axes) < 0 ? -1 : 1;
  mesh.positions[vertex] = transform * glm::vec4(mesh.positions[vertex], 1);
  if (!mesh.normals.empty()) {
    // The cofactor matrix is the inverse transpose up to a factor, and exists even if the joints' matrix is singular.
    const glm::mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
    mesh.normals[vertex] = direction_of(handedness * cofactors * mesh.normals[vertex]);
  }
  if (!mesh.tangents.empty()) {
    glm::vec4& tangent = mesh.tangents[vertex];
    tangent = {direction_of(axes * glm::vec3(tangent)), handedness * tangent.w};
  }
}

}  // namespace

Result<Mesh> posed(const Mesh& mesh, const Pose& pose) {
  if (Status valid = check(mesh); !valid) return valid.error();
  if (Status enough = PoseBounds(mesh).check_joints(pose); !enough) return enough.error();
  Mesh result = mesh;
  result.influences = {};
  result.morph_targets = {};
  for (std::size_t i = 0; i < std::min(mesh.morph_targets.size(), pose.morph_weights.size()); ++i) {
    const MorphTarget& target = mesh.morph_targets[i];
    const float weight = pose.morph_weights[i];
    displace(result.positions, target.positions, weight);
    displace(result.normals, target.normals, weight);
    displace(result.tangents, target.tangents, weight);
    displace(result.uv0, target.uv0, weight);
    displace(result.uv1, target.uv1, weight);
    displace(result.uv23, target.uv23, weight);
    displace(result.colors, target.colors, weight);
  }
  for (glm::vec4& color : result.colors) color = glm::clamp(color, 0.0F, 1.0F);
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    move_vertex(result, vertex,
                pose.mesh_from_bound.empty() ? glm::mat4(1) : blend_joints(mesh.influences_on(vertex), pose));
  }
  return result;
}

PoseBounds::PoseBounds(const Mesh& mesh) : whole_(bounds_of(mesh)) {
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    bool has_joint = false;
    for (const auto [joint, weight] : mesh.influences_on(vertex)) {
      if (weight == 0) continue;
      if (joint >= by_joint_.size()) by_joint_.resize(joint + 1);
      by_joint_[joint].include(mesh.positions[vertex]);
      has_joint = true;
    }
    if (!has_joint) without_joint_.include(mesh.positions[vertex]);
  }
  for (const MorphTarget& target : mesh.morph_targets) {
    Bounds& displacements = displacements_by_target_.emplace_back();
    for (const glm::vec3& displacement : target.positions) displacements.include(displacement);
  }
}

Status PoseBounds::check_joints(const Pose& pose) const {
  if (pose.mesh_from_bound.empty() || pose.mesh_from_bound.size() >= by_joint_.size()) return {};
  return Error{std::format("joint {} is past its pose's {} joints", by_joint_.size() - 1, pose.mesh_from_bound.size())};
}

Bounds PoseBounds::in(const Pose& pose) const {
  Bounds reach{glm::vec3(0), glm::vec3(0)};
  for (std::size_t i = 0; i < std::min(displacements_by_target_.size(), pose.morph_weights.size()); ++i) {
    if (displacements_by_target_[i].empty()) continue;
    const glm::vec3 from_low = pose.morph_weights[i] * displacements_by_target_[i].low;
    const glm::vec3 from_high = pose.morph_weights[i] * displacements_by_target_[i].high;
    reach = {reach.low + glm::min(from_low, from_high), reach.high + glm::max(from_low, from_high)};
  }
  const auto morphed = [&](const Bounds& box) {
    return box.empty() ? box : Bounds{box.low + reach.low, box.high + reach.high};
  };

  Bounds bounds = morphed(pose.mesh_from_bound.empty() ? whole_ : without_joint_);
  for (std::size_t joint = 0; joint < std::min(by_joint_.size(), pose.mesh_from_bound.size()); ++joint) {
    bounds.include(morphed(by_joint_[joint]).transformed(pose.mesh_from_bound[joint]));
  }
  if (bounds.empty()) return bounds;
  // A margin allows for the GPU's different rounding.
  const glm::vec3 margin = 1e-6F * glm::max(glm::abs(bounds.low), glm::abs(bounds.high));
  return {bounds.low - margin, bounds.high + margin};
}

}  // namespace farol
