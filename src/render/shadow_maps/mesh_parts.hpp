#pragma once

#include <cstdint>
#include <vector>

#include "farol/mesh.hpp"
#include "gpu/context.hpp"
#include "render/common/convex_volume.hpp"
#include "render/meshes/mesh_cache.hpp"
#include "scene/box_tree.hpp"

namespace farol::render {

/// A second index buffer for each large mesh, with the triangles in the order of a bounding volume hierarchy. A light
/// inside a building then draws only the part that it reaches. The buffer is built on first use.
class MeshParts {
 public:
  /// For fewer triangles than this, finding the parts costs more than drawing the whole mesh.
  static constexpr std::uint32_t min_triangles = 256;

  struct Run {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
  };

  explicit MeshParts(gpu::Context& context) : context_(context) {}

  /// Drops the entries of the meshes that have changed.
  void sync(const Collection<Mesh>& meshes) { ordered_.sync(meshes); }

  /// Sets `runs` to cover all of a mesh's triangles that touch `volume`, which is in the mesh's space. Returns the
  /// index buffer that the runs refer to.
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
