#pragma once

#include <cstdint>
#include <vector>

#include "render/rays/block_pool.hpp"
#include "scene/bvh/quads.hpp"

namespace farol::render {

/// A mesh's tree before it has a place in the pool, so its links count from its own first block.
struct MeshBvh {
  std::vector<wgsl::BvhNode> nodes;  ///< None if there is only one quad.
  std::vector<wgsl::BvhQuad> quads;  ///< They follow the nodes, in the order of `pair_triangles`.
};

MeshBvh build_mesh_bvh(const Mesh& mesh);

/// A mesh's tree in the pool.
struct PlacedBvh {
  BlockPool::Lease blocks;
  std::uint32_t node_count = 0;

  [[nodiscard]] std::uint32_t root_link() const { return blocks->first | (node_count == 0 ? wgsl::BVH_QUAD_LINK : 0); }
  [[nodiscard]] std::uint32_t first_quad() const { return blocks->first + node_count; }
  [[nodiscard]] std::uint32_t quad_count() const { return blocks->count - node_count; }
};

Result<PlacedBvh> place(const MeshBvh& bvh, BlockPool& pool);

}  // namespace farol::render
