#pragma once

#include <cstdint>
#include <vector>

#include "farol/mesh.hpp"
#include "gpu/context.hpp"
#include "render/common/convex_volume.hpp"
#include "render/meshes/mesh_cache.hpp"
#include "scene/box_tree.hpp"

namespace farol::render {

/// Large meshes once more, with their triangles ordered by place, so that a lamp in a building draws only the part that
/// it reaches. A mesh is ordered when that is first of use.
class MeshParts {
 public:
  /// Below this, finding the parts costs more than drawing them all.
  static constexpr std::uint32_t least_triangles = 256;

  struct Run {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
  };

  explicit MeshParts(gpu::Context& context) : context_(context) {}

  /// Drops what has changed.
  void sync(const Collection<Mesh>& meshes) { ordered_.sync(meshes); }

  /// Sets `runs` to hold all of a mesh's triangles in a volume of its own space. Returns the buffer of their indices.
  const gpu::Buffer& find(const Collection<Mesh>& meshes, std::uint32_t slot, const ConvexVolume& volume,
                          std::vector<Run>& runs);

 private:
  struct Ordered {
    BoxTree tree;
    gpu::Buffer indices;
  };

  Ordered order(const Mesh& mesh);

  gpu::Context& context_;
  MeshCache<Ordered> ordered_;
};

}  // namespace farol::render
