#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/glm.hpp>

#include "farol/light.hpp"
#include "render/common/convex_volume.hpp"

namespace farol::render {

/// Perspective faces store this over the distance along their axis. A float's relative precision is the same at any
/// distance, so one near plane serves every light.
inline constexpr float shadow_near_metres = 0x1p-12F;
/// How far a parallel face sees towards its light, in half widths. Its depth is 0 on the receivers' side, where floats
/// are finest.
inline constexpr float shadow_parallel_reach = 0x1p20F;
/// The rim of a tile that only the filter reads.
inline constexpr float shadow_rim_texels = 1.05F;

/// One square shadow map, and all that it depends on but the casters.
struct ShadowFace {
  glm::vec3 origin{0};   ///< The light, or the middle of what a parallel face covers.
  glm::vec3 axis{0};     ///< The way the light travels, of unit length.
  float half_width = 0;  ///< At a metre from the light, or everywhere if parallel.
  float range = 0;       ///< Of the light, in metres; 0 if parallel.
  LayerMask layers = all_layers;
  std::uint16_t size_texels = 0;

  [[nodiscard]] bool is_parallel() const { return range == 0; }
  /// Takes positions relative to `origin`, and gives reversed depth.
  [[nodiscard]] glm::mat4 clip_from_offset() const;
  /// Where its casters lie.
  [[nodiscard]] ConvexVolume volume() const;
  [[nodiscard]] bool has_in_range(const Bounds& box) const {
    const glm::vec3 way = glm::clamp(origin, box.low, box.high) - origin;
    return is_parallel() || glm::dot(way, way) <= range * range;
  }

  bool operator==(const ShadowFace&) const = default;
  struct Hash {
    std::size_t operator()(const ShadowFace& face) const;
  };
};

/// The directions of a map's columns and rows, and then `axis`. A cube's faces get the other two axes of the world, in
/// order, which shadows.wgsl relies on.
glm::mat3 shadow_axes(glm::vec3 axis);

}  // namespace farol::render
