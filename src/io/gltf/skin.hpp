#pragma once

#include <glm/glm.hpp>
#include <span>
#include <vector>

#include "farol/mesh.hpp"
#include "io/gltf/buffers.hpp"
#include "io/gltf/nodes.hpp"

namespace farol::io::gltf {

/// Up to four of the joints that move each vertex, and how much.
struct Influences {
  std::vector<glm::vec4> joints;
  std::vector<glm::vec4> weights;
};

/// For each joint of a skin, the transform that takes vertices from where they were bound to the space of the mesh.
std::vector<glm::mat4> read_joints(Buffers& buffers, Json skin, std::span<const Node> nodes,
                                   const glm::dmat4& mesh_from_world);

/// Moves the mesh's vertices with their joints. Normals and tangents are left with any length.
void apply_skin(Mesh& mesh, std::span<const Influences> influences, std::span<const glm::mat4> mesh_from_bound);

}  // namespace farol::io::gltf
