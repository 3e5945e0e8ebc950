#pragma once

#include <glm/glm.hpp>

#include "farol/bounds.hpp"
#include "farol/webgpu.hpp"

namespace farol::render {

/// A rectangle, in shares of the picture from its top left corner.
struct ScreenArea {
  glm::vec2 low{1};
  glm::vec2 high{0};

  /// Around the part of a box that is before the eye.
  static ScreenArea of(const Bounds& box, const glm::mat4& clip_from_box);

  void include(const ScreenArea& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }

  [[nodiscard]] bool overlaps(const ScreenArea& other) const {
    return glm::all(glm::lessThanEqual(glm::max(low, other.low), glm::min(high, other.high)));
  }

  /// The first and the last cell that it touches, of a grid over the picture.
  [[nodiscard]] glm::uvec2 first_of(glm::uvec2 cells) const { return cell_at(low, cells); }
  [[nodiscard]] glm::uvec2 last_of(glm::uvec2 cells) const { return cell_at(high, cells); }
  /// With a pixel to spare on each side, for rounding and for the width of lines.
  [[nodiscard]] Viewport pixels_of(glm::uvec2 size) const {
    const glm::uvec2 first = glm::max(first_of(size), 1U) - 1U;
    const glm::uvec2 end = glm::min(last_of(size) + 2U, size);
    return {first.x, first.y, end.x - first.x, end.y - first.y};
  }

 private:
  static glm::uvec2 cell_at(glm::vec2 share, glm::vec2 cells) {
    return {glm::clamp(share * cells, glm::vec2(0), cells - 1.0F)};
  }
};

}  // namespace farol::render
