// refit.wgsl packs the nodes of posed meshes in the same way, on the GPU.

#include "render/rays/node_packing.hpp"

#include <algorithm>

namespace farol::render {
namespace {

// bvh_layout.wgsl explains these.
constexpr float side_margin = 2e-6F;
constexpr float coordinate_margin = 3e-7F;
constexpr float step_margin = 0.01F;

/// The order of the arguments turns a NaN into 0.
std::uint32_t to_byte(float steps) { return static_cast<std::uint32_t>(std::min(255.0F, std::max(0.0F, steps))); }

}  // namespace

wgsl::BvhNode pack_node(const WideNode& node, std::uint32_t first_node, std::uint32_t first_item_link) {
  const Bounds box = node.bounds();
  const glm::vec3 size = box.size();
  const glm::vec3 margin = side_margin * std::max({size.x, size.y, size.z, 1e-20F}) +
                           coordinate_margin * glm::max(glm::abs(box.low), glm::abs(box.high));
  const glm::vec3 extent = size + 2.0F * margin;
  wgsl::BvhNode packed{.origin = box.low - margin, .extent_x = extent.x, .extent_y = extent.y, .extent_z = extent.z};
  const glm::vec3 steps_per_unit = 255.0F / extent;
  for (std::uint32_t child = 0; child < WideNode::width; ++child) {
    if (child >= node.child_count) {
      packed.lows |= 255U << 8 * child;
      continue;
    }
    const glm::vec3 low = (node.boxes[child].low - margin - packed.origin) * steps_per_unit - step_margin;
    const glm::vec3 high = (node.boxes[child].high + margin - packed.origin) * steps_per_unit + (1 + step_margin);
    for (glm::length_t axis = 0; axis < 3; ++axis) {
      packed.lows[axis] |= to_byte(low[axis]) << 8 * child;
      packed.highs[axis] |= to_byte(high[axis]) << 8 * child;
    }
    const std::uint32_t index = node.children[child];
    packed.links[static_cast<glm::length_t>(child)] =
        (index & ~WideNode::item_bit) + ((index & WideNode::item_bit) != 0 ? first_item_link : first_node);
  }
  return packed;
}

Bounds child_box(const wgsl::BvhNode& node, glm::length_t child) {
  const glm::vec3 step = glm::vec3(node.extent_x, node.extent_y, node.extent_z) / 255.0F;
  const auto unpack = [&](glm::uvec3 bytes) {
    return node.origin + step * glm::vec3(bytes >> static_cast<std::uint32_t>(8 * child) & 255U);
  };
  return {unpack(node.lows), unpack(node.highs)};
}

}  // namespace farol::render
