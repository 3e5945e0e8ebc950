#pragma once

#include "render/rays/bvh_layout.wgsl.hpp"
#include "scene/bvh/wide_tree.hpp"

namespace farol::render {

/// A child that is node n gets the link `first_node + n`, and one that is item i the link `first_item_link + i`.
wgsl::BvhNode pack_node(const WideNode& node, std::uint32_t first_node, std::uint32_t first_item_link);

/// The box of a packed node's child, which holds the one that was packed.
Bounds child_box(const wgsl::BvhNode& node, glm::length_t child);

}  // namespace farol::render
