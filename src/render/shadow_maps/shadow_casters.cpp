#include "render/shadow_maps/shadow_casters.hpp"

#include <utility>

namespace farol::render {
namespace {

constexpr std::uint32_t leaf_objects = 4;

}  // namespace

void ShadowCasters::fit_tree(std::span<const Bounds> boxes) {
  // A refitted tree is only slower, never wrong, so it is rebuilt only once its boxes' area has grown by half.
  if (tree_.order().size() == boxes.size() && tree_.refit(boxes) <= 1.5 * area_when_built_) return;
  tree_ = BoxTree(boxes, leaf_objects);
  area_when_built_ = tree_.refit(boxes);
}

void ShadowCasters::find(const Casters& casters, const ShadowFace& face, const ConvexVolume& volume,
                         std::vector<std::uint32_t>& objects) {
  const std::span<const Bounds> boxes = casters.world_boxes();
  if (std::exchange(is_outdated_, false)) fit_tree(boxes);
  const auto touches = [&](const Bounds& box) { return face.has_in_range(box) && volume.touches(box); };
  tree_.walk([&](const BoxTree::Node& node) {
    if (!touches(node.box)) return false;
    if (!node.is_leaf) return true;
    for (const std::uint32_t object : tree_.items(node)) {
      if ((casters.all()[object].layers & face.layers) != 0 && touches(boxes[object])) objects.push_back(object);
    }
    return false;
  });
}

}  // namespace farol::render
