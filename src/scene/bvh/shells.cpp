// 1. Weld the vertices, and join those of each quad in a union-find forest.
// 2. Find the vertices on an opening. Around any other, each edge that leaves also comes back, so the hashes of their
//    far ends cancel.

#include "scene/bvh/shells.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace farol {
namespace {

constexpr std::uint32_t none = ~0U;
// The openings of a nearly closed shell fit in a box of this share of its size. A bulb's neck has about half.
constexpr float widest_neck = 0.6F;

float largest(glm::vec3 size) { return std::max({size.x, size.y, size.z}); }

std::uint32_t hash(std::uint32_t value) {
  value = (value ^ value >> 16) * 0x7FEB352DU;
  value = (value ^ value >> 15) * 0x846CA68BU;
  return value ^ value >> 16;
}

/// For each vertex, the first one at its place. Generated spheres have seams where sin(2π) is not quite 0, so places
/// are rounded to a fine grid, which is offset so that round coordinates lie within its cells.
std::vector<std::uint32_t> weld(const Mesh& mesh) {
  const Bounds box = bounds_of(mesh);
  const double cells_per_unit = 0x1p18 / std::max<double>(largest(box.size()), 1e-30);
  std::vector<glm::uvec3> cells(mesh.positions.size());
  std::vector<std::uint32_t> table(2 * std::bit_ceil(cells.size()), none);
  std::vector<std::uint32_t> first_alike(cells.size());
  for (std::uint32_t vertex = 0; vertex < cells.size(); ++vertex) {
    const glm::uvec3 cell((glm::dvec3(mesh.positions[vertex]) - glm::dvec3(box.low)) * cells_per_unit + 0.437);
    cells[vertex] = cell;
    std::size_t at = hash(cell.x + hash(cell.y + hash(cell.z))) & (table.size() - 1);
    while (table[at] != none && cells[table[at]] != cell) at = (at + 1) & (table.size() - 1);
    if (table[at] == none) table[at] = vertex;
    first_alike[vertex] = table[at];
  }
  return first_alike;
}

std::uint32_t find_root(std::vector<std::uint32_t>& parents, std::uint32_t vertex) {
  while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
  return vertex;
}

struct Extent {
  glm::vec3 some_point;
  Bounds box;
  Bounds openings;
  double volume = 0;

  [[nodiscard]] Shell shell() const {
    Closure closure = Closure::closed;
    if (!openings.empty()) {
      const bool is_neck = largest(openings.size()) < widest_neck * largest(box.size());
      closure = is_neck ? Closure::nearly_closed : Closure::open;
    }
    return {box.size(), closure, volume < 0};
  }
};

}  // namespace

Shells find_shells(const Mesh& mesh, std::span<const Quad> quads) {
  const std::vector<std::uint32_t> welded = weld(mesh);
  std::vector<std::uint32_t> parents(welded.size());
  std::iota(parents.begin(), parents.end(), 0);
  std::vector<std::uint32_t> imbalances(welded.size());
  for (const Quad& quad : quads) {
    const std::uint32_t root = find_root(parents, welded[quad.vertices[3]]);
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const std::uint32_t from = welded[quad.vertices[corner]];
      const std::uint32_t to = welded[quad.vertices[(corner + 1) % 4]];
      imbalances[from] += hash(to + 1);
      imbalances[to] -= hash(from + 1);
      parents[find_root(parents, from)] = root;
    }
  }

  Shells found;
  found.shell_of_quad.reserve(quads.size());
  std::vector<Extent> extents;
  std::vector<std::uint32_t> shell_of_root(welded.size(), none);
  for (const Quad& quad : quads) {
    const std::array<glm::vec3, 4> corners = quad.corners(mesh);
    std::uint32_t& shell = shell_of_root[find_root(parents, welded[quad.vertices[0]])];
    if (shell == none) {
      shell = static_cast<std::uint32_t>(extents.size());
      extents.push_back({corners[0]});
    }
    found.shell_of_quad.push_back(shell);
    Extent& extent = extents[shell];
    for (std::size_t corner = 0; corner < 4; ++corner) {
      extent.box.include(corners[corner]);
      if (imbalances[welded[quad.vertices[corner]]] != 0) extent.openings.include(corners[corner]);
    }
    const glm::dvec3 area = glm::cross(glm::dvec3(corners[2] - corners[0]), glm::dvec3(corners[3] - corners[1]));
    extent.volume += glm::dot(glm::dvec3(corners[0] - extent.some_point), area);
  }
  found.shells.reserve(extents.size());
  for (const Extent& extent : extents) found.shells.push_back(extent.shell());
  return found;
}

}  // namespace farol
