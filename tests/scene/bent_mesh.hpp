#pragma once

#include <glm/gtc/matrix_transform.hpp>

#include "farol/mesh.hpp"

namespace farol::test {

/// A ribbon up the Y axis that faces +Z, with every attribute, five influences a vertex and six morph targets. Its
/// first vertex follows no joint.
inline Mesh ribbon(std::uint32_t rows = 40) {
  Mesh mesh{.morph_targets = std::vector<MorphTarget>(6)};
  for (std::uint32_t vertex = 0; vertex < 2 * rows; ++vertex) {
    const std::uint32_t row = vertex / 2;
    const glm::vec2 uv(vertex % 2, static_cast<float>(row) / static_cast<float>(rows - 1));
    mesh.positions.emplace_back(uv.x - 0.5F, 2 * uv.y - 1, 0);
    mesh.normals.emplace_back(0, 0, 1);
    mesh.tangents.emplace_back(1, 0, 0, 1);
    mesh.uv0.push_back(uv);
    mesh.colors.emplace_back(uv, 0.5F, 1);
    const float bound = vertex == 0 ? 0 : 3;
    mesh.influences.insert(mesh.influences.end(), {{0, bound * (1 - uv.y)}, {9, 0}, {9, 0}, {9, 0}, {1, bound * uv.y}});
    mesh.morph_targets[0].positions.emplace_back(uv.y > 0.5F ? uv.y - 0.5F : 0, 0, 0);
    mesh.morph_targets[0].colors.emplace_back(1, 0, -0.2F, 0);
    mesh.morph_targets[5].positions.emplace_back(0, 0, uv.x * uv.y);
    mesh.morph_targets[5].normals.emplace_back(-uv.y, 0, 0);
    mesh.morph_targets[5].tangents.emplace_back(0, uv.y, 0);
    mesh.morph_targets[5].uv0.emplace_back(0.3F, 0);
    if (vertex % 2 == 1 && row > 0) {
      mesh.indices.insert(mesh.indices.end(), {vertex - 3, vertex - 2, vertex, vertex - 3, vertex, vertex - 1});
    }
  }
  return mesh;
}

/// A pose of the ribbon that turns and stretches its top, and grows with `amount` from none.
inline Pose bent(float amount) {
  const glm::mat4 top = glm::rotate(glm::mat4(1), amount, glm::normalize(glm::vec3(1, 1, 2)));
  return {
      .mesh_from_bound = {glm::translate(glm::mat4(1), {0.2F * amount, 0, 0}), glm::scale(top, {1 + amount / 2, 1, 1})},
      .morph_weights = {amount, 0, 0, 0, 0, -amount / 2}};
}

}  // namespace farol::test
