#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "render/rays/casters.hpp"
#include "render/rays/refitter.hpp"

namespace farol::render {

/// The BVH's lower level. A mesh has one tree for all the objects that show it as it is stored, which is kept until the
/// mesh changes. It has another for each pose that it is shown in, which the GPU refits.
class MeshTrees {
 public:
  MeshTrees(gpu::Context& context, BlockPool& pool) : context_(context), pool_(pool) {}

  /// Builds and places the trees that the changed casters need.
  Status sync(const Scene& scene, std::span<const Caster> casters, std::span<const CasterChange> changes);

  /// Refits the trees whose poses changed, or all that have poses. The pool must have been uploaded.
  void refit(const gpu::Recorder& recorder, const SceneMirror& mirror, bool all);

  /// For an object that casts a shadow.
  [[nodiscard]] const PlacedBvh& of(const Caster& caster) const;

 private:
  struct Entry {
    std::optional<MeshBvh> unplaced;  ///< Kept only if the mesh can be posed.
    std::optional<PlacedBvh> at_rest;
    std::optional<RefitOrder> refit_order;
  };
  struct Posed {
    PlacedBvh bvh;
    std::uint32_t some_object = 0;
    bool is_outdated = true;
  };

  void drop_stale(const Collection<Mesh>& meshes, std::span<const Caster> casters);
  Status build(const Collection<Mesh>& meshes, std::span<const std::uint32_t> slots);
  Status place_for(const Collection<Mesh>& meshes, const Caster& caster, std::uint32_t object);

  gpu::Context& context_;
  BlockPool& pool_;
  Revision seen_meshes_;
  std::vector<std::unique_ptr<Entry>> entries_;  // By mesh.
  std::map<PosedMesh, Posed> posed_;
  std::optional<Refitter> refitter_;  // Made for the first pose.
};

}  // namespace farol::render
