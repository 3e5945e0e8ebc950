#pragma once

#include <vector>

#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"
#include "render/meshes/mesh_store.hpp"
#include "render/rays/mesh_bvh.hpp"

namespace farol::render {

/// What refit.wgsl needs to know of a mesh's tree, in any pose.
struct RefitOrder {
  BlockPool::Lease blocks;
  std::uint32_t level_count = 0;
};

Result<RefitOrder> store_refit_order(const Mesh& mesh, const MeshBvh& bvh, BlockPool& pool);

/// Fits trees to the vertices that the deformer has written.
class Refitter {
 public:
  struct Job {
    const PlacedBvh* bvh;
    const RefitOrder* order;
    const GpuMesh* vertices;
  };

  explicit Refitter(gpu::Context& context);

  void record(const gpu::Recorder& recorder, const gpu::Buffer& bvh, std::vector<Job> jobs);

 private:
  gpu::Context& context_;
  gpu::Bindings bindings_;
  gpu::Kernel kernel_;
  gpu::Buffer jobs_;
};

}  // namespace farol::render
