#include "io/gltf/skin.hpp"

#include <cstddef>

#include "io/gltf/accessor.hpp"

namespace farol::io::gltf {
namespace {

glm::mat4 blend_joints(std::size_t vertex, std::span<const Influences> influences,
                       std::span<const glm::mat4> mesh_from_bound) {
  glm::mat4 sum(0);
  float total_weight = 0;
  for (const Influences& set : influences) {
    for (glm::length_t i = 0; i < 4; ++i) {
      const float joint = set.joints[vertex][i];
      const float weight = set.weights[vertex][i];
      if (weight == 0) continue;
      if (!(joint >= 0 && joint < static_cast<float>(mesh_from_bound.size()))) {
        fail("vertex {}: joint {} is past its skin's {} joints", vertex, joint, mesh_from_bound.size());
      }
      sum += weight * mesh_from_bound[static_cast<std::size_t>(joint)];
      total_weight += weight;
    }
  }
  // Quantised weights rarely sum to 1 exactly.
  return total_weight == 0 ? glm::mat4(1) : sum / total_weight;
}

/// The inverse transpose up to a positive factor, which exists even where the matrix flattens space.
glm::mat3 normal_matrix(const glm::mat3& axes) {
  const glm::mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
  return glm::determinant(axes) < 0 ? -cofactors : cofactors;
}

}  // namespace

std::vector<glm::mat4> read_joints(Buffers& buffers, Json skin, std::span<const Node> nodes,
                                   const glm::dmat4& mesh_from_world) {
  const Document& document = buffers.document();
  const Json joints = skin["joints"];
  document.spend(joints.size() * sizeof(glm::mat4));
  std::vector<glm::mat4> matrices(joints.size(), glm::mat4(1));
  if (const Json reference = skin["inverseBindMatrices"]) {
    const Accessor joint_from_bound(buffers, reference, 16, 16);
    if (joint_from_bound.count() < joints.size()) {
      fail("its {} inverseBindMatrices are fewer than its {} joints", joint_from_bound.count(), joints.size());
    }
    document.spend(joint_from_bound.count() * sizeof(glm::mat4));
    matrices = joint_from_bound.read<glm::mat4>();
    matrices.resize(joints.size());
  }
  for (std::uint32_t i = 0; i < joints.size(); ++i) {
    const glm::dmat4 world_from_joint(nodes[document.nodes.index(joints.at(i))].world_from_node);
    matrices[i] = mesh_from_world * world_from_joint * glm::dmat4(matrices[i]);
  }
  return matrices;
}

void apply_skin(Mesh& mesh, std::span<const Influences> influences, std::span<const glm::mat4> mesh_from_bound) {
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const glm::mat4 blend = blend_joints(vertex, influences, mesh_from_bound);
    mesh.positions[vertex] = blend * glm::vec4(mesh.positions[vertex], 1);
    if (!mesh.normals.empty()) mesh.normals[vertex] = normal_matrix(blend) * mesh.normals[vertex];
    if (mesh.tangents.empty()) continue;
    glm::vec4& tangent = mesh.tangents[vertex];
    tangent = {glm::mat3(blend) * glm::vec3(tangent), tangent.w};
  }
}

}  // namespace farol::io::gltf
