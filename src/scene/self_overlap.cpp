#include "scene/self_overlap.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace farol {
namespace {

// Proving a mesh convex takes a test of each vertex against each triangle. Past so many, it is not tried.
constexpr std::size_t most_convexity_tests = 1 << 21;
// A mesh seems convex if it is star-shaped, and bulges past so many of its triangles by less than this share of its
// size.
constexpr std::size_t tried_triangles = 64;
constexpr double bulge_share = 0.01;
// So many points of the surface have rays cast through them.
constexpr double sample_count = 16;
// For a mesh that is not looked over.
constexpr float guessed_layers = 8;

struct Triangle {
  Triangle(const Mesh& mesh, std::size_t index)
      : corners(mesh.positions[mesh.vertex_at(3 * index)], mesh.positions[mesh.vertex_at(3 * index + 1)],
                mesh.positions[mesh.vertex_at(3 * index + 2)]) {}

  /// Its length is twice the area.
  [[nodiscard]] glm::dvec3 normal() const { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }

  /// For each axis, whether the line along it through a point meets the triangle.
  [[nodiscard]] glm::bvec3 is_in_line_with(glm::dvec3 point) const {
    const auto side = [&](glm::length_t edge) {
      return glm::sign(glm::cross(corners[edge] - point, corners[(edge + 1) % 3] - point));
    };
    return glm::equal(glm::abs(side(0) + side(1) + side(2)), glm::dvec3(3));
  }

  glm::dmat3 corners;
};

/// Whether no vertex is more than `tolerance` before a plane.
bool is_behind(const Mesh& mesh, glm::dvec3 point, glm::dvec3 normal, double tolerance) {
  const double most = glm::dot(normal, point) + tolerance * glm::length(normal);
  return std::ranges::all_of(mesh.positions, [&](glm::dvec3 vertex) { return glm::dot(normal, vertex) <= most; });
}

/// Spread by area.
std::vector<glm::vec3> points_on(const Mesh& mesh, double normals_length) {
  std::vector<glm::vec3> points;
  double samples_passed = 0.5;
  for (std::size_t index = 0; index < mesh.corner_count() / 3; ++index) {
    const Triangle triangle(mesh, index);
    samples_passed += sample_count * glm::length(triangle.normal()) / normals_length;
    // Off the middle, which may be in line with the edges of a regular mesh.
    points.insert(points.end(), static_cast<std::size_t>(samples_passed),
                  triangle.corners * glm::dvec3(0.23, 0.31, 0.46));
    samples_passed = glm::fract(samples_passed);
  }
  return points;
}

/// By the divergence theorem, the integral of normal times position over a closed surface is its volume times the
/// identity. Unlike a search for open edges, this needs no memory and forgives seams that rounding has opened.
bool is_closed(const Mesh& mesh, glm::dvec3 centre) {
  glm::dmat3 moments(0);
  for (std::size_t index = 0; index < mesh.corner_count() / 3; ++index) {
    const Triangle triangle(mesh, index);
    moments += glm::outerProduct(triangle.normal(), triangle.corners * glm::dvec3(1.0 / 3) - centre);
  }
  const double volume = (moments[0][0] + moments[1][1] + moments[2][2]) / 3;
  const glm::dmat3 rest = moments - glm::dmat3(volume);
  return glm::length(rest[0]) + glm::length(rest[1]) + glm::length(rest[2]) < 1e-3 * volume;
}

/// Whether no line from a point within it crosses it twice: seen from there, all its triangles together cover no more
/// than the whole sphere, and next to none of that shows their fronts. That rules out any second part.
bool is_star_shaped(const Mesh& mesh, glm::dvec3 centre) {
  double backs_sr = 0;
  double fronts_sr = 0;
  for (std::size_t index = 0; index < mesh.corner_count() / 3; ++index) {
    const glm::dmat3 corners = Triangle(mesh, index).corners - glm::dmat3(centre, centre, centre);
    const glm::dvec3 lengths(glm::length(corners[0]), glm::length(corners[1]), glm::length(corners[2]));
    // Its solid angle (Van Oosterom and Strackee 1983).
    double adjacent = lengths.x * lengths.y * lengths.z;
    for (glm::length_t i = 0; i < 3; ++i) adjacent += lengths[i] * glm::dot(corners[(i + 1) % 3], corners[(i + 2) % 3]);
    const double steradians = 2 * std::atan2(glm::determinant(corners), adjacent);
    (steradians > 0 ? backs_sr : fronts_sr) += std::abs(steradians);
  }
  return fronts_sr < 1e-5 && backs_sr < 4 * std::numbers::pi + 1e-5;
}

/// The rays go through the surface, since the mesh's box may be nearly empty and the camera close to one part of it.
float count_layers(const Mesh& mesh, std::span<const glm::vec3> points) {
  glm::vec3 met(0);
  for (std::size_t index = 0; index < mesh.corner_count() / 3; ++index) {
    Bounds box;
    for (std::size_t corner = 0; corner < 3; ++corner) box.include(mesh.positions[mesh.vertex_at(3 * index + corner)]);
    for (const glm::vec3 point : points) {
      const glm::ivec3 within = glm::equal(glm::clamp(point, box.low, box.high), point);
      if (within.x + within.y + within.z >= 2) met += glm::vec3(Triangle(mesh, index).is_in_line_with(point));
    }
  }
  return std::max(std::max({met.x, met.y, met.z}) / static_cast<float>(points.size()), 1.0F);
}

}  // namespace

SelfOverlap self_overlap_of(const Mesh& mesh) {
  if (mesh.presorted || mesh.topology != Topology::triangles)
    return {mesh.presorted, mesh.presorted, guessed_layers, mesh.corner_count(), mesh.presorted};
  const std::size_t triangle_count = mesh.corner_count() / 3;
  double normals_length = 0;
  double longest_normal = 0;
  std::size_t largest = 0;
  for (std::size_t index = 0; index < triangle_count; ++index) {
    const double length = glm::length(Triangle(mesh, index).normal());
    normals_length += length;
    if (length > longest_normal) largest = index;
    longest_normal = std::max(longest_normal, length);
  }
  if (normals_length == 0) return {.in_order = true, .fronts_in_order = true};

  // The plane of a small triangle is a little tilted by rounding, and vertices far from the origin are coarse.
  const Bounds box = bounds_of(mesh);
  const double tolerance = 1e-5 * glm::length(glm::dvec3(box.size())) + 2e-7 * glm::length(glm::dvec3(box.center()));
  const auto has_all_behind = [&](std::size_t index, double side) {
    const Triangle triangle(mesh, index);
    return is_behind(mesh, triangle.corners[0], side * triangle.normal(), tolerance);
  };
  const bool is_flat = has_all_behind(largest, 1) && has_all_behind(largest, -1);
  bool is_convex = !is_flat && std::uint64_t{triangle_count} * mesh.positions.size() <= most_convexity_tests;
  for (std::size_t index = 0; is_convex && index < triangle_count; ++index) is_convex = has_all_behind(index, 1);

  bool seems_convex = !is_flat && !is_convex && is_star_shaped(mesh, box.center());
  for (std::size_t index = 0; seems_convex && index < triangle_count; index += triangle_count / tried_triangles + 1) {
    const Triangle triangle(mesh, index);
    // The normal of a sliver is mostly rounding.
    seems_convex = glm::length(triangle.normal()) < 1e-3 * longest_normal ||
                   is_behind(mesh, triangle.corners[0], triangle.normal(), bulge_share * glm::length(box.size()));
  }
  return {.in_order = is_flat,
          .fronts_in_order = is_flat || is_convex,
          .mean_count = count_layers(mesh, points_on(mesh, normals_length)),
          .corner_count = mesh.corner_count(),
          .seems_convex = is_convex || seems_convex,
          .is_closed = !is_flat && is_closed(mesh, box.center())};
}

}  // namespace farol
