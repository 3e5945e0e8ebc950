// Splits before building, after Karras and Aila, "Fast Parallel Construction of High-Quality Bounding Volume
// Hierarchies", 2013.

#include "scene/bvh/split_quads.hpp"

#include <algorithm>
#include <cmath>

namespace farol {
namespace {

constexpr float max_pieces = 16;

using Corners = std::array<glm::vec3, 4>;

/// What the area of the boxes tends to as they are split without end.
float least_half_area(const Corners& corners) {
  const glm::vec3 diagonal = corners[2] - corners[0];
  const glm::vec3 projections =
      glm::abs(glm::cross(corners[1] - corners[0], diagonal)) + glm::abs(glm::cross(diagonal, corners[3] - corners[0]));
  return 0.5F * (projections.x + projections.y + projections.z);
}

void add_pieces(const Corners& corners, const TreeLeaf& whole, std::uint32_t count, std::vector<TreeLeaf>& leaves) {
  if (count == 1) return leaves.push_back(whole);
  const glm::vec3 size = whole.box.size();
  glm::length_t axis = size.y > size.x ? 1 : 0;
  if (size.z > size[axis]) axis = 2;
  const std::array counts{count / 2, count - count / 2};
  const float plane = whole.box.low[axis] + size[axis] * static_cast<float>(counts[0]) / static_cast<float>(count);

  std::array<Bounds, 2> sides;
  constexpr std::array<std::array<std::size_t, 2>, 5> edges{{{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 2}}};
  for (const auto [from, to] : edges) {
    const glm::vec3 start = corners[from];
    const glm::vec3 end = corners[to];
    sides[start[axis] < plane ? 0 : 1].include(start);
    if ((start[axis] < plane) == (end[axis] < plane)) continue;
    const glm::vec3 crossing = start + (end - start) * ((plane - start[axis]) / (end[axis] - start[axis]));
    const glm::vec3 rounding = 1e-6F * glm::max(glm::abs(start), glm::abs(end));
    for (Bounds& side : sides) side.include({crossing - rounding, crossing + rounding});
  }
  for (std::size_t side = 0; side < 2; ++side) {
    const Bounds box{glm::max(sides[side].low, whole.box.low), glm::min(sides[side].high, whole.box.high)};
    if (glm::all(glm::lessThanEqual(box.low, box.high))) add_pieces(corners, {box, whole.item}, counts[side], leaves);
  }
}

}  // namespace

std::vector<TreeLeaf> split_quads(const Mesh& mesh, std::span<const Quad> quads, std::size_t max_extra_leaves) {
  std::vector<TreeLeaf> leaves(quads.size());
  double total_area = 0;
  for (std::uint32_t i = 0; i < quads.size(); ++i) {
    leaves[i].item = i;
    for (const glm::vec3 corner : quads[i].corners(mesh)) leaves[i].box.include(corner);
    total_area += half_area(leaves[i].box);
  }
  if (max_extra_leaves == 0) return leaves;

  // Splitting the smallest quads gains nothing, however thin they are.
  const auto small_area = static_cast<float>(0.05 * total_area / static_cast<double>(quads.size()));
  std::vector<float> wanted(quads.size());
  double total_wanted = 0;
  for (std::size_t i = 0; i < quads.size(); ++i) {
    const float waste = half_area(leaves[i].box) / (2 * least_half_area(quads[i].corners(mesh)) + small_area);
    wanted[i] = waste > 1.5F ? std::min(waste, max_pieces) - 1 : 0;
    total_wanted += wanted[i];
  }
  const double granted_share = std::min(1.0, static_cast<double>(max_extra_leaves) / (total_wanted + 1));
  double unspent = 0;
  std::vector<TreeLeaf> pieces;
  pieces.reserve(leaves.size() + static_cast<std::size_t>(granted_share * total_wanted) + 1);
  for (std::size_t i = 0; i < quads.size(); ++i) {
    unspent += granted_share * wanted[i];
    const auto extra = static_cast<std::uint32_t>(unspent);
    unspent -= extra;
    add_pieces(quads[i].corners(mesh), leaves[i], 1 + extra, pieces);
  }
  return pieces;
}

}  // namespace farol
