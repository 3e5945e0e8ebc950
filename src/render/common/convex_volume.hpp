#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <glm/glm.hpp>

#include "farol/bounds.hpp"

namespace farol::render {

/// Plane equations for positions relative to some origin. They are positive on the inside.
using Planes = std::array<glm::vec4, 6>;
inline constexpr std::size_t far_plane = 4;

/// `clip_from_offset` gives reversed depth.
inline Planes frustum_planes(const glm::mat4& clip_from_offset) {
  const glm::mat4 rows = glm::transpose(clip_from_offset);
  return {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2], rows[3] - rows[2]};
}

enum class Overlap : std::uint8_t { none, partial, whole };

/// The intersection of six half-spaces. Tests are conservative: a doubtful box counts as overlapping partly.
class ConvexVolume {
 public:
  ConvexVolume(const Planes& planes, glm::vec3 origin) : origin_(origin) {
    for (std::size_t i = 0; i < planes.size(); ++i) {
      for (glm::length_t part = 0; part < 4; ++part) parts_[part][i] = planes[i][part];
    }
  }

  [[nodiscard]] ConvexVolume in_space_of(glm::mat4 world_from_mesh) const {
    world_from_mesh[3] -= glm::vec4(origin_, 0);
    Planes moved;
    for (std::size_t i = 0; i < moved.size(); ++i) {
      moved[i] = glm::vec4(parts_[0][i], parts_[1][i], parts_[2][i], parts_[3][i]) * world_from_mesh;
    }
    return {moved, glm::vec3(0)};
  }

  [[nodiscard]] Overlap overlap(const Bounds& box) const {
    const glm::vec3 centre = box.center();
    const glm::vec3 offset = centre - origin_;
    const glm::vec3 half_size = 0.5F * box.size() + 1e-6F * (glm::abs(centre) + glm::abs(origin_));
    const auto& [x, y, z, w] = parts_;
    int outside = 0;
    int cut = 0;
    for (std::size_t i = 0; i < lanes; ++i) {
      const float height = x[i] * offset.x + y[i] * offset.y + z[i] * offset.z + w[i];
      const float reach = std::abs(x[i]) * half_size.x + std::abs(y[i]) * half_size.y + std::abs(z[i]) * half_size.z;
      outside |= static_cast<int>(height < -reach);
      cut |= static_cast<int>(height < reach);
    }
    if (outside != 0) return Overlap::none;
    return cut != 0 ? Overlap::partial : Overlap::whole;
  }

  [[nodiscard]] bool touches(const Bounds& box) const { return overlap(box) != Overlap::none; }

 private:
  // Padded to whole SIMD registers, so that all planes are tested at once. The padding planes are zero and cull
  // nothing.
  static constexpr std::size_t lanes = 8;

  std::array<std::array<float, lanes>, 4> parts_{};
  glm::vec3 origin_;
};

}  // namespace farol::render
