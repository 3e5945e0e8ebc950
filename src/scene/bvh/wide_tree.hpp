#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "farol/bounds.hpp"

namespace farol {

/// Half of a box's surface area, to which the chance that a ray meets it is proportional.
inline float half_area(const Bounds& box) {
  const glm::vec3 size = box.size();
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// An item, or a part of one, for a tree to hold.
struct TreeLeaf {
  Bounds box;
  std::uint32_t item = 0;
};

struct WideNode {
  static constexpr std::uint32_t width = 4;
  /// Set in a child that is a leaf's item. The others are indices of nodes.
  static constexpr std::uint32_t item_bit = 1U << 31;

  std::array<Bounds, width> boxes;
  std::array<std::uint32_t, width> children{};
  std::uint32_t child_count = 0;

  [[nodiscard]] Bounds bounds() const {
    Bounds all;
    for (const Bounds& box : boxes) all.include(box);
    return all;
  }
};

/// Builds a bounding volume hierarchy with up to four children a node, and at most `max_levels` levels of nodes, which
/// must be enough to hold the leaves. The root is the first node, and every node comes before its children.
std::vector<WideNode> build_wide_tree(std::vector<TreeLeaf> leaves, std::uint32_t max_levels);

}  // namespace farol
