#pragma once

#include <cstdint>
#include <vector>

#include "farol/mesh.hpp"

namespace farol {

/// The order in which to blend a mesh's triangles, from back to front, for an eye anywhere.
class TriangleOrder {
 public:
  /// The mesh must be of triangles.
  explicit TriangleOrder(const Mesh& mesh);

  /// False if the order is always that of the mesh, with back faces first. So it is for one that is flat or convex.
  [[nodiscard]] bool is_needed() const { return !nodes_.empty(); }
  [[nodiscard]] std::size_t index_count() const { return 3 * triangles_.size(); }

  /// Appends three indices for each triangle that has an area, if the order is needed. `eye` is in the mesh's space: a
  /// point with a w of 1, or with a w of 0 the direction towards an orthographic camera.
  void append(glm::vec4 eye, std::vector<std::uint32_t>& indices) const;

 private:
  class Builder;
  class Writer;

  struct Triangle {
    glm::uvec3 vertices;
    glm::vec3 centre;
    glm::vec3 normal;
    float area;
  };

  /// Its own triangles are `count` from `first`. If it has children, those lie in its plane, between the two.
  struct Node {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    glm::vec4 plane{0};
    std::uint32_t behind = 0;  ///< 0 for none.
    std::uint32_t before = 0;
    bool by_distance = false;
  };

  std::vector<Triangle> triangles_;
  std::vector<Node> nodes_;  // The root first.
};

}  // namespace farol
