#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "farol/scene.hpp"
#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"
#include "render/meshes/deform.wgsl.hpp"
#include "render/meshes/deform_source.hpp"
#include "render/meshes/pose_store.hpp"
#include "scene/pose_bounds.hpp"

namespace farol::render {

/// A mesh in a pose, by their slots.
struct PosedMesh {
  std::uint32_t mesh = 0;
  std::uint32_t pose = 0;

  auto operator<=>(const PosedMesh&) const = default;
};

/// Gives each posed mesh a copy in the `MeshStore`, and deforms that copy on the GPU whenever its pose changes.
/// Every pass then draws it like any other mesh.
class Deformer {
 public:
  Deformer(gpu::Context& context, MeshStore& meshes);

  /// Keeps copies for these posed meshes, which must have vertices, and frees the other copies.
  Status keep(const Scene& scene, const std::set<PosedMesh>& posed_meshes);

  /// The `MeshStore` index of the copy of a posed mesh that was passed to `keep`.
  [[nodiscard]] std::uint32_t copy_of(PosedMesh posed) const { return copies_.at(posed).index; }

  /// Deforms the copies that are out of date, and sets their bounds. Returns whether there were any.
  Result<bool> deform(const gpu::Recorder& recorder, const Scene& scene);

 private:
  using Job = wgsl::DeformJob;

  struct Source {
    std::shared_ptr<gpu::Buffer> buffer;  ///< Shared by the meshes that were uploaded together.
    DeformSource offsets;
    PoseBounds bounds;
  };
  struct Copy {
    std::uint32_t index = 0;
    std::uint64_t pose_version = 0;
  };
  /// One dispatch: the jobs that read one buffer and write another.
  struct Batch {
    std::vector<Job> jobs;
    std::uint32_t thread_count = 0;
    gpu::Buffer buffer;
    std::optional<gpu::Bindings> bindings;
  };

  void drop_stale(const Collection<Mesh>& meshes, const std::set<PosedMesh>& posed_meshes);
  Status add_sources(const Collection<Mesh>& meshes, const std::set<PosedMesh>& posed_meshes);
  void add_jobs(const Source& source, const GpuMesh& copy, const Pose& pose, const PoseStore::Entry& entry);
  void run_batches(const gpu::Recorder& recorder);

  gpu::Context& context_;
  MeshStore& meshes_;
  PoseStore poses_;
  gpu::Kernel kernel_;
  Revision seen_meshes_;
  std::map<std::uint32_t, Source> sources_;  // By mesh.
  std::map<PosedMesh, Copy> copies_;
  std::map<std::pair<WGPUBuffer, WGPUBuffer>, Batch> batches_;
  bool up_to_date_ = false;
};

}  // namespace farol::render
