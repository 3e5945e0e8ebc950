#pragma once

#include <span>
#include <vector>

#include "scene/bvh/quads.hpp"
#include "scene/bvh/wide_tree.hpp"

namespace farol {

/// A leaf for each quad, whose item is its index. A quad that fills little of its box, such as a long and thin one at a
/// slant, gets several leaves with smaller boxes, up to `max_extra_leaves` more in all.
std::vector<TreeLeaf> split_quads(const Mesh& mesh, std::span<const Quad> quads, std::size_t max_extra_leaves);

}  // namespace farol
