#pragma once

#include <cstdint>
#include <vector>

#include "render/rays/casters.hpp"
#include "render/shadow_maps/shadow_face.hpp"
#include "scene/box_tree.hpp"

namespace farol::render {

/// Finds the objects that a shadow map must draw.
class ShadowCasters {
 public:
  /// Call it when a caster has changed.
  void outdate() { is_outdated_ = true; }

  /// Appends the objects that may cast a shadow in a face. `volume` is `face.volume()`.
  void find(const Casters& casters, const ShadowFace& face, const ConvexVolume& volume,
            std::vector<std::uint32_t>& objects);

 private:
  void fit_tree(std::span<const Bounds> boxes);

  BoxTree tree_;
  double area_when_built_ = 0;
  bool is_outdated_ = true;
};

}  // namespace farol::render
