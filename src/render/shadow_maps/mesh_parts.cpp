#include "render/shadow_maps/mesh_parts.hpp"

#include <algorithm>

namespace farol::render {
namespace {

constexpr std::uint32_t leaf_triangles = 64;
// A draw call costs the CPU about as long as this many triangles cost the GPU, so smaller gaps between runs are drawn.
constexpr std::uint32_t bridged_triangles = 128;

}  // namespace

MeshParts::Ordered MeshParts::order(const Mesh& mesh) {
  std::vector<Bounds> boxes(mesh.corner_count() / 3);
  for (std::uint32_t corner = 0; corner < 3 * boxes.size(); ++corner) {
    boxes[corner / 3].include(mesh.positions[mesh.vertex_at(corner)]);
  }
  std::vector<std::uint32_t> indices(3 * boxes.size());
  Ordered ordered{BoxTree(boxes, leaf_triangles),
                  context_.make_buffer("ordered indices", std::span(indices).size_bytes(),
                                       WGPUBufferUsage_Index | WGPUBufferUsage_CopyDst)};
  for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
    indices[corner] = mesh.vertex_at(3 * ordered.tree.order()[corner / 3] + corner % 3);
  }
  context_.write(ordered.indices.get(), 0, std::as_bytes(std::span(indices)));
  return ordered;
}

const gpu::Buffer& MeshParts::find(const Collection<Mesh>& meshes, std::uint32_t slot, const ConvexVolume& volume,
                                   std::vector<Run>& runs) {
  const Ordered& ordered = ordered_.find(slot, [&] { return order(meshes.slots()[slot]); });
  runs.clear();
  ordered.tree.walk([&](const BoxTree::Node& node) {
    const Overlap overlap = volume.overlap(node.box);
    if (overlap == Overlap::none) return false;
    if (overlap == Overlap::partial && !node.is_leaf) return true;
    const std::uint32_t first = 3 * node.first;
    if (runs.empty() || first > runs.back().first_index + runs.back().index_count + 3 * bridged_triangles) {
      runs.push_back({first});
    }
    runs.back().index_count = first + 3 * node.count - runs.back().first_index;
    return false;
  });
  return ordered.indices;
}

}  // namespace farol::render
