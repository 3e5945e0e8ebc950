#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "farol/mesh.hpp"

namespace farol {

/// Two triangles that share an edge, or one alone. Pairs halve a BVH's leaves, and rays test the shared edge once.
struct Quad {
  /// The triangles are 0, 1, 2 and 0, 2, 3, wound as in the mesh. With only one, the last vertex is repeated.
  std::array<std::uint32_t, 4> vertices{};

  [[nodiscard]] std::array<glm::vec3, 4> corners(const Mesh& mesh) const {
    return {mesh.positions[vertices[0]], mesh.positions[vertices[1]], mesh.positions[vertices[2]],
            mesh.positions[vertices[3]]};
  }
};

/// Pairs each triangle with one of the next few that shares two of its vertices.
std::vector<Quad> pair_triangles(const Mesh& mesh);

/// The sine of the largest angle between one of a quad's triangles and its vertices' normals. It is 0 where shading is
/// flat.
float normal_deviation(const Mesh& mesh, const Quad& quad);

}  // namespace farol
