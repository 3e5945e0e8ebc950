#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "farol/scene.hpp"
#include "render/materials/material_store.hpp"
#include "render/meshes/deformer.hpp"
#include "render/meshes/mesh_cache.hpp"
#include "render/meshes/mesh_store.hpp"
#include "scene/self_overlap.hpp"

namespace farol::render {

/// Objects that share a pipeline, a material bind group and a mesh, and so can be drawn in one call.
struct DrawGroup {
  SurfaceFeatures features;
  std::uint32_t material = 0;  ///< In the `MaterialStore`: the first material with the group's bind group.
  std::uint32_t mesh = 0;      ///< In the `MeshStore`.
  std::uint32_t first_member = 0;
  std::uint32_t member_count = 0;
  SelfOverlap self_overlap;  ///< Of a see-through mesh, with `in_order` for the sides and the pose that are drawn.
};

struct DrawnObject {
  std::uint32_t object = 0;
  std::uint32_t material = 0;  ///< In the `MaterialStore`.
  bool is_unlit = false;       ///< Lines and points may be, though their material is not.
  bool is_see_through = false;
};

/// A scene's meshes, materials and objects on the GPU, with the objects sorted into groups by pipeline and material.
class SceneMirror {
 public:
  explicit SceneMirror(gpu::Context& context) : context_(context), meshes_(context), materials_(context) {}

  /// Uploads what changed. Costs nothing if nothing has.
  Status sync(const gpu::Recorder& recorder, const Scene& scene);

  [[nodiscard]] std::span<const DrawGroup> groups() const { return groups_; }
  /// Changes whenever the groups may have changed, or any buffer or bind group that they are drawn with.
  [[nodiscard]] std::uint64_t grouping() const { return grouping_; }
  /// The slots of the objects of all groups, or of one.
  [[nodiscard]] std::span<const std::uint32_t> members() const { return members_; }
  [[nodiscard]] std::span<const std::uint32_t> members(const DrawGroup& group) const {
    return std::span(members_).subspan(group.first_member, group.member_count);
  }
  /// Null for an object that draws nothing.
  [[nodiscard]] const DrawGroup* group_of(std::uint32_t object) const { return group_of_object_[object]; }
  /// The different features that the groups may be drawn with.
  [[nodiscard]] std::span<const SurfaceFeatures> feature_sets() const { return feature_sets_; }
  /// The union of all groups' material features.
  [[nodiscard]] MaterialFeatures material_features() const { return material_features_; }
  [[nodiscard]] const Bounds& world_bounds(std::uint32_t object) const { return world_bounds_[object]; }
  /// The objects of all groups, in the order of their slots.
  [[nodiscard]] std::span<const DrawnObject> drawn() const { return drawn_; }
  [[nodiscard]] std::size_t object_slot_count() const { return kinds_.size(); }

  [[nodiscard]] const MeshStore& meshes() const { return meshes_; }
  [[nodiscard]] const MaterialStore& materials() const { return materials_; }
  [[nodiscard]] gpu::Resources resources() const { return {{"objects", objects_}}; }

 private:
  /// What decides an object's group.
  struct Kind {
    MeshHandle mesh;
    MaterialHandle material;
    PoseHandle pose;  ///< None if it leaves the mesh as it is.
    bool mirrored = false;
    bool receives_shadow = true;

    bool operator==(const Kind&) const = default;
  };

  struct PosedObject {
    std::uint32_t object = 0;
    std::uint32_t copy = 0;
  };

  Status upload_objects(const Scene& scene);
  Status copy_posed_meshes(const Scene& scene);
  Status regroup(const Scene& scene);
  const SelfOverlap& self_overlap(const Collection<Mesh>& meshes, std::uint32_t slot);
  void find_self_overlaps(const Collection<Mesh>& meshes);
  Status pose_objects(const gpu::Recorder& recorder, const Scene& scene);

  gpu::Context& context_;
  MeshStore meshes_;
  MaterialStore materials_;
  MeshCache<SelfOverlap> self_overlaps_;
  std::optional<Deformer> deformer_;  // Made for the first object with a pose.
  std::vector<PosedObject> posed_objects_;
  bool posed_bounds_valid_ = false;
  gpu::Buffer objects_;
  Revision seen_;
  std::vector<Kind> kinds_;
  std::vector<Bounds> world_bounds_;
  bool grouped_ = false;
  std::uint64_t grouping_ = 0;
  std::vector<DrawnObject> drawn_;
  std::vector<DrawGroup> groups_;
  std::vector<std::uint32_t> members_;
  std::vector<const DrawGroup*> group_of_object_;
  std::vector<SurfaceFeatures> feature_sets_;
  MaterialFeatures material_features_;
};

}  // namespace farol::render
