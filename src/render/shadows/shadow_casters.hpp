#pragma once

#include <cstdint>
#include <vector>

#include "render/mirror/scene_mirror.hpp"
#include "render/shadows/shadow_face.hpp"
#include "scene/box_tree.hpp"

namespace farol::render {

/// Keeps a bounding volume hierarchy of the objects that cast shadows, and reports where they change.
class ShadowCasters {
 public:
  explicit ShadowCasters(const SceneMirror& mirror) : mirror_(mirror) {}

  /// Updates the casters from a scene, which the mirror must already hold. Returns the old and new boxes of those whose
  /// shadows changed.
  std::vector<Bounds> sync(const Scene& scene);

  [[nodiscard]] const Bounds& bounds() const { return tree_.bounds(); }

  /// Appends the objects that may cast a shadow in a face. `volume` is `face.volume()`.
  void find(const ShadowFace& face, const ConvexVolume& volume, std::vector<std::uint32_t>& objects) const;

 private:
  /// Everything that an object's shadow depends on. The default value stands for an object that casts none.
  struct Caster {
    MeshHandle mesh;
    PoseHandle pose;
    MaterialHandle mask;  ///< Its material, if that is alpha-masked.
    LayerMask layers = 0;
    glm::mat4 world_from_mesh{0};

    bool operator==(const Caster&) const = default;
  };

  [[nodiscard]] Caster describe(const Scene& scene, std::uint32_t slot) const;
  void fit_tree();

  const SceneMirror& mirror_;
  Revision seen_objects_;
  Revision seen_meshes_;
  Revision seen_poses_;
  Revision seen_materials_;
  Revision seen_images_;
  std::vector<Caster> casters_;
  std::vector<Bounds> boxes_;
  BoxTree tree_;
  double area_when_built_ = 0;
};

}  // namespace farol::render
