#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

#include "farol/mesh.hpp"
#include "io/gltf/scene/nodes.hpp"

namespace farol::io::gltf {

/// Joints alone place a skinned mesh, so any space will do. Its node's keeps numbers small and decides the winding.
glm::dmat4 world_from_mesh(const glm::dmat4x3& world_from_node, bool skinned);

/// What a node's skin and weights do to its mesh.
struct NodePose {
  std::vector<std::uint32_t> joints;  ///< Their nodes; empty without a skin.
  std::vector<glm::mat4> joint_from_bound;
  std::vector<float> rest_weights;  ///< Empty if they stay 0.
  Variable weights;

  [[nodiscard]] bool empty() const { return joints.empty() && rest_weights.empty(); }

  /// The pose with the weights at rest. `nodes` holds the states of the node itself and of the `joints`.
  template <class States>
  [[nodiscard]] Pose with(const States& nodes, std::uint32_t node) const {
    const glm::dmat4 mesh_from_world = glm::inverse(world_from_mesh(nodes[node].world_from_node, true));
    Pose pose{.mesh_from_bound = joint_from_bound, .morph_weights = rest_weights};
    for (std::size_t i = 0; i < joints.size(); ++i) {
      const glm::dmat4 world_from_joint(nodes[joints[i]].world_from_node);
      pose.mesh_from_bound[i] = glm::mat4(mesh_from_world * world_from_joint) * joint_from_bound[i];
    }
    return pose;
  }
};

NodePose read_node_pose(Buffers& buffers, Animator& animator, const Nodes& nodes, std::uint32_t node);

/// Adds the pose of a node to the scene, and has animations move it.
PoseHandle add_pose(NodePose pose, std::uint32_t node, Nodes& nodes, Animator& animator, Scene& scene);

}  // namespace farol::io::gltf
