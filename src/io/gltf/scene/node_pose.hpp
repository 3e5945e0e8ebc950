#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

#include "farol/mesh.hpp"
#include "io/gltf/scene/nodes.hpp"

namespace farol::io::gltf {

/// The space in which a node's mesh is given to the renderer. Ordinarily it is the node's own space.
struct MeshSpace {
  glm::dvec3 vertex_offset{0};  ///< What was subtracted from the mesh's positions.
  bool skinned = false;
  bool scene_was_moved = false;  ///< Whether `Scene::origin` is other than zero.

  [[nodiscard]] glm::dmat4 world_from_mesh(const glm::dmat4x3& world_from_node,
                                           const glm::dmat4& node_from_instance = glm::dmat4(1)) const;
};

/// The skin and the morph weights that deform a node's mesh.
struct NodePose {
  std::vector<std::uint32_t> joints;        ///< Their node indices; empty without a skin.
  std::vector<glm::mat4> joint_from_bound;  ///< The inverse bind matrices.
  std::vector<float> rest_weights;          ///< Empty if the weights are always 0.
  Variable mesh_weights;                    ///< The mesh's animated defaults, if the node has no weights of its own.
  Variable node_weights;

  [[nodiscard]] bool empty() const { return joints.empty() && rest_weights.empty(); }
  [[nodiscard]] bool has_animated_weights() const { return mesh_weights.count + node_weights.count > 0; }
};

NodePose read_node_pose(Buffers& buffers, Animator& animator, const Nodes& nodes, std::uint32_t node);

/// Adds a node's pose to the scene, and binds it to the animations that affect it.
PoseHandle add_pose(NodePose pose, const MeshSpace& space, std::uint32_t node, Nodes& nodes, Animator& animator,
                    Scene& scene);

}  // namespace farol::io::gltf
