#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/bvh/quads.hpp"

namespace farol::render {

/// The side, in texels, of the smallest square that holds a tile for each of so many quads. It is a power of two.
std::uint32_t least_side_for(std::size_t quad_count);

/// Gives each quad a tile in a square of `side_texels`, about as large as its share of the mesh's area. Returns two
/// vectors for each quad: the u's and the v's of its corners, at the middles of the tile's corner texels.
std::vector<glm::vec4> lay_out_tiles(const Mesh& mesh, std::span<const Quad> quads, std::uint32_t side_texels);

/// The place of a cell along a Z-order curve.
glm::uvec2 z_order_place(std::uint32_t cell);

}  // namespace farol::render
