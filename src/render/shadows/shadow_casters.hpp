#pragma once

#include <cstdint>
#include <vector>

#include "render/mirror/scene_mirror.hpp"
#include "render/shadows/shadow_face.hpp"
#include "scene/box_tree.hpp"

namespace farol::render {

/// The objects that cast shadows, in a tree, and where they changed.
class ShadowCasters {
 public:
  explicit ShadowCasters(const SceneMirror& mirror) : mirror_(mirror) {}

  /// Catches up with a scene that the mirror holds. Returns the boxes, old and new, of the casters whose shadows
  /// changed.
  std::vector<Bounds> sync(const Scene& scene);

  [[nodiscard]] const Bounds& bounds() const { return tree_.bounds(); }

  /// Adds the objects that a face may show. `volume` is the face's.
  void find(const ShadowFace& face, const ConvexVolume& volume, std::vector<std::uint32_t>& objects) const;

 private:
  /// What an object's shadow depends on. The default is that of one that casts none.
  struct Caster {
    MeshHandle mesh;
    PoseHandle pose;
    MaterialHandle mask;  ///< Its material, if that cuts holes.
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
