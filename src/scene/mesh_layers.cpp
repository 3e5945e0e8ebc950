#include "scene/mesh_layers.hpp"

#include <algorithm>

namespace farol {
namespace {

// Proving a mesh convex takes a test of each vertex against each triangle. Past so many, it is not tried.
constexpr std::size_t most_convexity_tests = 1 << 21;
// How much of a picture lines and points cover depends on its size, so this is a guess.
constexpr float layers_of_lines = 4;

struct Facet {
  glm::dvec3 corner{0};
  glm::dvec3 area{0};  ///< Along the normal.
};

Facet facet_of(const Mesh& mesh, std::size_t triangle) {
  const auto corner = [&](std::size_t which) {
    return glm::dvec3(mesh.positions[mesh.vertex_at(3 * triangle + which)]);
  };
  return {corner(0), 0.5 * glm::cross(corner(1) - corner(0), corner(2) - corner(0))};
}

/// Whether no vertex is more than `tolerance` before a facet's plane.
bool bounds_mesh(const Facet& facet, const Mesh& mesh, double tolerance) {
  const double most = glm::dot(facet.area, facet.corner) + tolerance * glm::length(facet.area);
  return std::ranges::all_of(mesh.positions, [&](glm::dvec3 vertex) { return glm::dot(facet.area, vertex) <= most; });
}

}  // namespace

MeshLayers layers_of(const Mesh& mesh) {
  if (mesh.topology != Topology::triangles)
    return {mesh.presorted, mesh.presorted, layers_of_lines, mesh.corner_count()};
  const std::size_t triangle_count = mesh.corner_count() / 3;
  Facet largest;
  glm::dvec3 projected_areas(0);
  for (std::size_t triangle = 0; triangle < triangle_count; ++triangle) {
    const Facet facet = facet_of(mesh, triangle);
    projected_areas += glm::abs(facet.area);
    if (glm::dot(facet.area, facet.area) > glm::dot(largest.area, largest.area)) largest = facet;
  }

  MeshLayers layers{.corner_count = mesh.corner_count()};
  const Bounds box = bounds_of(mesh);
  const glm::dvec3 size = box.size();
  for (glm::length_t axis = 0; axis < 3; ++axis) {
    const double face = size[(axis + 1) % 3] * size[(axis + 2) % 3];
    if (face > 0) layers.mean_count = std::max(layers.mean_count, static_cast<float>(projected_areas[axis] / face));
  }

  // The plane of a small triangle is a little tilted by rounding, and vertices far from the origin are coarse.
  const double tolerance = 1e-5 * glm::length(size) + 2e-7 * glm::length(glm::dvec3(box.center()));
  const auto is_flat = [&] {
    return bounds_mesh(largest, mesh, tolerance) && bounds_mesh({largest.corner, -largest.area}, mesh, tolerance);
  };
  const auto is_convex = [&] {
    if (std::uint64_t{triangle_count} * mesh.positions.size() > most_convexity_tests) return false;
    for (std::size_t triangle = 0; triangle < triangle_count; ++triangle) {
      if (!bounds_mesh(facet_of(mesh, triangle), mesh, tolerance)) return false;
    }
    return true;
  };
  layers.in_order = mesh.presorted || is_flat();
  layers.fronts_in_order = layers.in_order || is_convex();
  return layers;
}

}  // namespace farol
