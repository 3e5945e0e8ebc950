#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/glm.hpp>

#include "farol/light.hpp"
#include "render/common/convex_volume.hpp"

namespace farol::render {

/// The near plane of every perspective face, whose stored depth is this divided by the distance along its axis. A float
/// has the same relative precision at any distance, so one near plane serves every light.
inline constexpr float shadow_near_metres = 0x1p-32F;
/// How far a parallel (orthographic) face extends towards its light, in half widths. Its depth is 0 on the receivers'
/// side, where floats are most precise.
inline constexpr float shadow_parallel_reach = 0x1p20F;
/// The width of a tile's border, so that four texels lie around any point of a face.
inline constexpr float shadow_border_texels = 1.05F;

/// One square shadow map, described by everything that its contents depend on except the casters.
struct ShadowFace {
  glm::vec3 origin{0};   ///< The light's position, or the centre of what a parallel face covers.
  glm::vec3 axis{0};     ///< The unit direction in which the light travels.
  float half_width = 0;  ///< At one metre from the light, or at any distance if parallel.
  float range = 0;       ///< Of the light, in metres; 0 if parallel.
  LayerMask layers = all_layers;
  std::uint16_t size_texels = 0;

  [[nodiscard]] bool is_parallel() const { return range == 0; }
  /// Takes positions relative to `origin`, and gives reversed depth.
  [[nodiscard]] glm::mat4 clip_from_offset() const;
  /// The volume in which objects can cast shadows into it.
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

/// The directions of a map's x and y, and then `axis`. A cube's face gets the other two world axes in order, which
/// map_lookup.wgsl relies on.
glm::mat3 shadow_axes(glm::vec3 axis);

}  // namespace farol::render
