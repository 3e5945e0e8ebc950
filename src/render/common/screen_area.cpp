#include "render/common/screen_area.hpp"

#include <array>
#include <cmath>

namespace farol::render {

ScreenArea ScreenArea::of(const Bounds& box, const glm::mat4& clip_from_box) {
  constexpr ScreenArea whole{glm::vec2(0), glm::vec2(1)};
  std::array<glm::vec3, 8> corners{};  // The clip coordinates x, -y and w.
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const glm::vec4 clip = clip_from_box * glm::vec4(glm::mix(box.low, box.high, glm::bvec3(i & 1, i & 2, i & 4)), 1);
    if (!std::isfinite(clip.x + clip.y + clip.w)) return whole;
    corners[i] = {clip.x, -clip.y, clip.w};
  }
  ScreenArea area;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const glm::vec3 corner = corners[i];
    if (corner.z <= 0) continue;
    const glm::vec2 at = 0.5F * glm::vec2(corner) / corner.z + 0.5F;
    area.include({at, at});
    for (const std::size_t axis : {1, 2, 4}) {
      const glm::vec3 other = corners[i ^ axis];
      if (other.z > 0) continue;
      // An edge that passes the eye leaves the picture on that side.
      const glm::vec2 beyond = glm::step(0.0F, glm::vec2(other) * corner.z - glm::vec2(corner) * other.z);
      area.include({beyond, beyond});
    }
  }
  return area.low.x <= area.high.x ? area : whole;
}

}  // namespace farol::render
