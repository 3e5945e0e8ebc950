#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <glm/glm.hpp>

#include "farol/bounds.hpp"

namespace farol::render {

/// What lies inside six planes. Its tests may say yes in doubt.
struct ConvexVolume {
  /// A bit for each plane.
  using PlaneSet = std::uint32_t;
  static constexpr PlaneSet all_planes = 63;
  static constexpr std::size_t far_plane = 4;

  /// They take positions relative to `origin`, and are positive inside.
  std::array<glm::vec4, 6> planes{};
  glm::vec3 origin{0};

  /// `clip_from_offset` gives reversed depth.
  static ConvexVolume frustum(const glm::mat4& clip_from_offset, glm::vec3 origin) {
    const glm::mat4 rows = glm::transpose(clip_from_offset);
    return {{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2], rows[3] - rows[2]},
            origin};
  }

  [[nodiscard]] ConvexVolume in_space_of(glm::mat4 world_from_mesh) const {
    world_from_mesh[3] -= glm::vec4(origin, 0);
    ConvexVolume moved;
    for (std::size_t i = 0; i < planes.size(); ++i) moved.planes[i] = planes[i] * world_from_mesh;
    return moved;
  }

  /// Tests only the planes in `cutting`, and takes out of it those that the box lies wholly inside.
  bool touches(const Bounds& box, PlaneSet& cutting) const {
    const glm::vec3 centre = box.center();
    const glm::vec4 offset(centre - origin, 1);
    const glm::vec3 half_size = 0.5F * box.size() + 1e-6F * (glm::abs(centre) + glm::abs(origin));
    for (PlaneSet untested = cutting; untested != 0; untested &= untested - 1) {
      const int index = std::countr_zero(untested);
      const float height = glm::dot(planes[index], offset);
      const float reach = glm::dot(glm::abs(glm::vec3(planes[index])), half_size);
      if (height < -reach) return false;
      if (height >= reach) cutting ^= 1U << index;
    }
    return true;
  }

  [[nodiscard]] bool touches(const Bounds& box) const {
    PlaneSet cutting = all_planes;
    return touches(box, cutting);
  }
};

}  // namespace farol::render
