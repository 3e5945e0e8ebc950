#include "render/rays/mesh_bvh.hpp"

#include <algorithm>

#include "render/rays/node_packing.hpp"
#include "scene/bvh/shells.hpp"
#include "scene/bvh/split_quads.hpp"

namespace farol::render {
namespace {

/// How many more leaves than quads keep the tree under 100 bytes a triangle, and its build quick.
std::size_t room_for_splits(const Mesh& mesh, std::size_t quad_count) {
  // Refitting would give each piece the box of its whole quad.
  if (mesh.deforms()) return 0;
  constexpr std::size_t node_bytes_per_leaf = 30;
  const std::size_t allowed_bytes = 94 * (mesh.corner_count() / 3);
  const std::size_t needed_bytes = (sizeof(Block) + node_bytes_per_leaf) * quad_count;
  return std::min((allowed_bytes - needed_bytes) / node_bytes_per_leaf, quad_count / 4 + 4096);
}

wgsl::BvhQuad pack_quad(const Mesh& mesh, const Quad& quad, const Shell& shell) {
  const auto [a, b, c, d] = quad.corners(mesh);
  std::uint32_t bits = static_cast<std::uint32_t>(255 * normal_deviation(mesh, quad));
  if (shell.closure != Closure::open) bits |= wgsl::BVH_NEARLY_CLOSED_SHELL;
  if (shell.closure == Closure::closed) bits |= wgsl::BVH_CLOSED_SHELL;
  if (shell.faces_inward) bits |= wgsl::BVH_INWARD_SHELL;
  return {{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}, shell.size, bits};
}

}  // namespace

MeshBvh build_mesh_bvh(const Mesh& mesh) {
  const std::vector<Quad> quads = pair_triangles(mesh);
  const Shells shells = find_shells(mesh, quads);
  MeshBvh bvh;
  bvh.quads.reserve(quads.size());
  for (std::size_t i = 0; i < quads.size(); ++i) {
    bvh.quads.push_back(pack_quad(mesh, quads[i], shells.shells[shells.shell_of_quad[i]]));
  }
  if (quads.size() == 1) return bvh;

  const std::vector<WideNode> nodes =
      build_wide_tree(split_quads(mesh, quads, room_for_splits(mesh, quads.size())), wgsl::BVH_MESH_LEVELS);
  const std::uint32_t first_quad_link = wgsl::BVH_QUAD_LINK | static_cast<std::uint32_t>(nodes.size());
  bvh.nodes.reserve(nodes.size());
  for (const WideNode& node : nodes) bvh.nodes.push_back(pack_node(node, 0, first_quad_link));
  return bvh;
}

Result<PlacedBvh> place(const MeshBvh& bvh, BlockPool& pool) {
  const Result<BlockPool::Lease> blocks = pool.take(bvh.nodes.size() + bvh.quads.size());
  if (!blocks) return blocks.error();
  const std::uint32_t first = (*blocks)->first;
  std::uint32_t block = first;
  for (wgsl::BvhNode node : bvh.nodes) {
    node.links += first * glm::uvec4(glm::notEqual(node.links, glm::uvec4(0)));
    pool.set(block++, node);
  }
  for (const wgsl::BvhQuad& quad : bvh.quads) pool.set(block++, quad);
  return PlacedBvh{*blocks, static_cast<std::uint32_t>(bvh.nodes.size())};
}

}  // namespace farol::render
