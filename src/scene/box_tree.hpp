#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "farol/bounds.hpp"

namespace farol {

/// A bounding volume hierarchy. Each node splits its items at their median, along the axis on which they spread most.
class BoxTree {
 public:
  /// A node's items are `count` consecutive entries of `order`, from `first`.
  struct Node {
    const Bounds& box;
    std::uint32_t first;
    std::uint32_t count;
    bool is_leaf;
  };

  BoxTree() = default;
  BoxTree(std::span<const Bounds> boxes, std::uint32_t leaf_size);

  /// Refits the nodes to new boxes, of which there must be as many as before. Returns the nodes' total surface area,
  /// which estimates the cost of a traversal.
  double refit(std::span<const Bounds> boxes);

  [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }
  [[nodiscard]] std::span<const std::uint32_t> items(const Node& node) const {
    return order().subspan(node.first, node.count);
  }
  [[nodiscard]] const Bounds& bounds() const { return boxes_[1]; }

  /// Calls `enter(node)` from the root down, in the items' order. It skips empty nodes, and the children of a
  /// node for which `enter` returns false.
  void walk(const auto& enter) const { walk_from(1, 0, static_cast<std::uint32_t>(order_.size()), enter); }

 private:
  void walk_from(std::size_t node, std::uint32_t first, std::uint32_t count, const auto& enter) const {
    const bool is_leaf = count <= leaf_size_;
    if (boxes_[node].empty() || !enter(Node{boxes_[node], first, count, is_leaf}) || is_leaf) return;
    walk_from(2 * node, first, count / 2, enter);
    walk_from(2 * node + 1, first + count / 2, count - count / 2, enter);
  }

  double fit(std::size_t node, std::span<const std::uint32_t> items, std::span<const Bounds> boxes);

  std::uint32_t leaf_size_ = 1;
  std::vector<std::uint32_t> order_;
  std::vector<Bounds> boxes_{2};  // An implicit binary tree, with its root at index 1.
};

}  // namespace farol
