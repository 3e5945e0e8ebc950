#include "scene/box_tree.hpp"

#include <algorithm>
#include <bit>

namespace farol {
namespace {

struct Item {
  glm::vec3 centre;
  std::uint32_t index;
};

void arrange(std::span<Item> items, std::uint32_t leaf_size) {
  if (items.size() <= leaf_size) {
    // Keep a leaf's items in their first order, in which a mesh's neighbouring triangles share vertices.
    std::ranges::sort(items, {}, &Item::index);
    return;
  }
  Bounds centres;
  for (const Item& item : items) centres.include(item.centre);
  const glm::vec3 size = centres.size();
  glm::length_t axis = size.y > size.x ? 1 : 0;
  if (size.z > size[axis]) axis = 2;
  const std::size_t half = items.size() / 2;
  std::ranges::nth_element(items, items.subspan(half).begin(), {}, [&](const Item& item) { return item.centre[axis]; });
  arrange(items.first(half), leaf_size);
  arrange(items.subspan(half), leaf_size);
}

}  // namespace

BoxTree::BoxTree(std::span<const Bounds> boxes, std::uint32_t leaf_size)
    : leaf_size_(leaf_size), order_(boxes.size()), boxes_(2 * std::bit_ceil(boxes.size() / leaf_size + 1)) {
  std::vector<Item> items(boxes.size());
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    const glm::vec3 centre = boxes[i].center();
    // A box that has overflowed has no centre, and must not upset the ordering.
    items[i] = {glm::any(glm::isnan(centre)) ? glm::vec3(0) : centre, i};
  }
  arrange(items, leaf_size);
  std::ranges::transform(items, order_.begin(), &Item::index);
  refit(boxes);
}

double BoxTree::refit(std::span<const Bounds> boxes) { return fit(1, order_, boxes); }

double BoxTree::fit(std::size_t node, std::span<const std::uint32_t> items, std::span<const Bounds> boxes) {
  Bounds box;
  double area = 0;
  if (items.size() <= leaf_size_) {
    for (const std::uint32_t item : items) box.include(boxes[item]);
  } else {
    const std::size_t half = items.size() / 2;
    area = fit(2 * node, items.first(half), boxes) + fit(2 * node + 1, items.subspan(half), boxes);
    box = boxes_[2 * node];
    box.include(boxes_[2 * node + 1]);
  }
  boxes_[node] = box;
  const glm::dvec3 size = box.empty() ? glm::vec3(0) : box.size();
  return area + size.x * size.y + size.y * size.z + size.z * size.x;
}

}  // namespace farol
