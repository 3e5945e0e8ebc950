#pragma once

#include <cstdint>
#include <vector>

#include "render/mirror/scene_mirror.hpp"

namespace farol::render {

/// Everything that an object's shadow depends on. The default value stands for an object that casts none.
struct Caster {
  MeshHandle mesh;
  PoseHandle pose;              ///< If it deforms the mesh.
  MaterialHandle mask;          ///< Its material, if that is alpha-masked.
  bool has_baked_mask = false;  ///< Whether that material's own shader may change its alpha.
  LayerMask layers = 0;
  std::uint32_t glow_bits = 0;  ///< Those of a `BvhInstance` that describe its material's own light.
  glm::mat4 world_from_mesh{0};

  bool operator==(const Caster&) const = default;
};

struct CasterChange {
  std::uint32_t object = 0;
  Bounds box_before;           ///< In world space. It is empty if the object cast no shadow.
  bool has_new_mesh = false;   ///< Another one, an edited one or none, or the same with another `pose` handle.
  bool has_new_shape = false;  ///< That, or an edited pose.
  bool has_new_mask = false;   ///< Another one, none, or one whose material or images were edited.
};

/// Follows the objects that cast shadows, and reports those that change.
class Casters {
 public:
  /// The mirror must already hold the scene.
  std::vector<CasterChange> sync(const Scene& scene, const SceneMirror& mirror);

  /// Both are indexed by the objects' slots.
  [[nodiscard]] std::span<const Caster> all() const { return casters_; }
  [[nodiscard]] std::span<const Bounds> world_boxes() const { return boxes_; }

 private:
  Revision seen_objects_;
  Revision seen_meshes_;
  Revision seen_poses_;
  Revision seen_materials_;
  Revision seen_images_;
  std::vector<Caster> casters_;
  std::vector<Bounds> boxes_;
};

}  // namespace farol::render
