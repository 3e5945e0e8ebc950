#pragma once
// Unlit blended surfaces, whose colours tell the order that they were blended in.

#include <algorithm>
#include <vector>

#include "support/pictures.hpp"
#include "support/shapes.hpp"

namespace farol::test {

inline Material veil(bool double_sided = false) {
  return {.alpha_mode = AlphaMode::blend, .double_sided = double_sided, .unlit = true};
}

inline Mesh colored(Mesh mesh, glm::vec4 color) {
  mesh.colors.assign(mesh.positions.size(), color);
  return mesh;
}

/// It faces +Z, or away for a negative width.
inline Mesh pane(float z, glm::vec4 color, float half_width = 1) {
  return colored(quad({0, 0, z}, {half_width, 0, 0}, {0, 1, 0}), color);
}

/// Without indices.
inline Mesh merged(const std::vector<Mesh>& parts) {
  Mesh whole;
  for (const Mesh& part : parts) {
    for (std::size_t corner = 0; corner < part.corner_count(); ++corner) {
      whole.positions.push_back(part.positions[part.vertex_at(corner)]);
      whole.colors.push_back(part.colors[part.vertex_at(corner)]);
    }
  }
  return whole;
}

/// In an order that is wrong from either side. The green one faces the other way.
inline Mesh three_panes() {
  return merged({pane(1, {1, 0, 0, 0.5F}), pane(-1, {0, 0, 1, 0.5F}), pane(0, {0, 1, 0, 0.5F}, -1)});
}
inline const glm::vec3 red_nearest(0.5F, 0.25F, 0.125F);
inline const glm::vec3 blue_nearest(0.125F, 0.25F, 0.5F);

/// The colours of the triangles that the default camera sees at a point of the picture, from back to front.
inline std::vector<glm::vec4> colors_along_ray(const std::vector<Mesh>& triangles, glm::dvec2 pixel) {
  const glm::dvec2 size = usual_size;
  const glm::dvec2 across = (2.0 * pixel - size) / size.y * std::tan(Perspective{}.vertical_fov / 2.0);
  std::vector<std::pair<double, glm::vec4>> met;
  for (const Mesh& triangle : triangles) {
    const glm::dmat3 corners(triangle.positions[0], triangle.positions[1], triangle.positions[2]);
    const glm::dvec3 weights = glm::inverse(corners) * glm::dvec3(across.x, -across.y, -1);
    const double inverse_depth = weights.x + weights.y + weights.z;
    if (glm::all(glm::greaterThan(weights, glm::dvec3(0))) && inverse_depth * Perspective{}.near_plane < 1)
      met.emplace_back(inverse_depth, triangle.colors[0]);
  }
  std::ranges::sort(met, {}, [](const auto& layer) { return layer.first; });
  std::vector<glm::vec4> colors(met.size());
  std::ranges::transform(met, colors.begin(), [](const auto& layer) { return layer.second; });
  return colors;
}

inline Camera from_z(float z) { return look_at({0, 0, z}, glm::vec3(0)); }

}  // namespace farol::test
