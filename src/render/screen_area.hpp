#pragma once

#include <glm/glm.hpp>

#include "farol/bounds.hpp"

namespace farol::render {

/// A rectangle, in shares of the picture from its top left corner.
struct ScreenArea {
  glm::vec2 low{1};
  glm::vec2 high{0};

  /// Around a box. `clip_from_offset` takes positions relative to `eye`.
  static ScreenArea of(const Bounds& box, const glm::mat4& clip_from_offset, glm::vec3 eye) {
    ScreenArea area;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::vec3 point = glm::mix(box.low, box.high, glm::bvec3(corner & 1, corner & 2, corner & 4));
      const glm::vec4 clip = clip_from_offset * glm::vec4(point - eye, 1);
      const glm::vec2 at = glm::vec2(0.5F, -0.5F) * glm::vec2(clip) / clip.w + 0.5F;
      if (!(clip.w > 0) || glm::any(glm::isnan(at))) return {glm::vec2(0), glm::vec2(1)};
      area.include({at, at});
    }
    return area;
  }

  void include(const ScreenArea& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }

  /// The first and the last cell that it touches, of a grid over the picture.
  [[nodiscard]] glm::uvec2 first_of(glm::uvec2 cells) const { return cell_at(low, cells); }
  [[nodiscard]] glm::uvec2 last_of(glm::uvec2 cells) const { return cell_at(high, cells); }

 private:
  static glm::uvec2 cell_at(glm::vec2 share, glm::vec2 cells) {
    return {glm::clamp(share * cells, glm::vec2(0), cells - 1.0F)};
  }
};

}  // namespace farol::render
