#include "scene/bvh/quads.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "scene/bvh/wide_tree.hpp"

namespace farol {
namespace {

// Meshes are ordered for a vertex cache, so a triangle's neighbours are seldom farther on than this.
constexpr std::size_t searched_triangles = 6;

using Triangle = std::array<std::uint32_t, 3>;

std::optional<Quad> join(const Triangle& first, const Triangle& second) {
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t k = 0; k < 3; ++k) {
      if (first[i] != second[k] || first[(i + 2) % 3] != second[(k + 1) % 3]) continue;
      return Quad{{first[i], first[(i + 1) % 3], first[(i + 2) % 3], second[(k + 2) % 3]}};
    }
  }
  return {};
}

/// Whether one box around both triangles catches few more rays than a box around each.
bool is_compact(const Mesh& mesh, const Quad& quad) {
  const std::array<glm::vec3, 4> corners = quad.corners(mesh);
  Bounds first{glm::min(corners[0], corners[2]), glm::max(corners[0], corners[2])};
  Bounds second = first;
  first.include(corners[1]);
  second.include(corners[3]);
  Bounds both = first;
  both.include(second);
  return half_area(both) <= 1.25F * (half_area(first) + half_area(second));
}

}  // namespace

std::vector<Quad> pair_triangles(const Mesh& mesh) {
  const std::size_t count = mesh.corner_count() / 3;
  const auto triangle_at = [&](std::size_t i) {
    return Triangle{mesh.vertex_at(3 * i), mesh.vertex_at(3 * i + 1), mesh.vertex_at(3 * i + 2)};
  };
  std::vector<Quad> quads;
  quads.reserve(count / 2 + count / 8 + 1);
  std::vector<bool> is_taken(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (is_taken[i]) continue;
    const Triangle first = triangle_at(i);
    Quad quad{{first[0], first[1], first[2], first[2]}};
    for (std::size_t k = i + 1; !mesh.indices.empty() && k < std::min(count, i + 1 + searched_triangles); ++k) {
      const std::optional<Quad> both = is_taken[k] ? std::nullopt : join(first, triangle_at(k));
      if (!both || !is_compact(mesh, *both)) continue;
      quad = *both;
      is_taken[k] = true;
      break;
    }
    quads.push_back(quad);
  }
  return quads;
}

float normal_deviation(const Mesh& mesh, const Quad& quad) {
  if (mesh.normals.empty()) return 0;
  const std::array<glm::vec3, 4> corners = quad.corners(mesh);
  double least_squared_cosine = 1;
  for (const std::size_t second : {1, 2}) {
    const glm::dvec3 face =
        glm::cross(glm::dvec3(corners[second] - corners[0]), glm::dvec3(corners[second + 1] - corners[0]));
    for (const std::size_t corner : {std::size_t{0}, second, second + 1}) {
      const glm::dvec3 normal(mesh.normals[quad.vertices[corner]]);
      const double along = glm::dot(face, normal);
      const double squared_lengths = glm::dot(face, face) * glm::dot(normal, normal);
      if (squared_lengths > 0) least_squared_cosine = std::min(least_squared_cosine, along * along / squared_lengths);
    }
  }
  return static_cast<float>(std::sqrt(1 - least_squared_cosine));
}

}  // namespace farol
