#pragma once

#include <glm/glm.hpp>
#include <limits>

namespace farol {

/// An axis-aligned bounding box. The default is empty.
struct Bounds {
  glm::vec3 low{std::numeric_limits<float>::max()};
  glm::vec3 high{std::numeric_limits<float>::lowest()};

  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] glm::vec3 center() const { return 0.5F * low + 0.5F * high; }
  [[nodiscard]] glm::vec3 size() const { return high - low; }

  void include(glm::vec3 point) { include({point, point}); }
  void include(const Bounds& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }

  /// The box around this one after an affine transform.
  [[nodiscard]] Bounds transformed(const glm::mat4& transform) const {
    if (empty()) return {};
    Bounds result{glm::vec3(transform[3]), glm::vec3(transform[3])};
    for (glm::length_t axis = 0; axis < 3; ++axis) {
      const glm::vec3 from_low = glm::vec3(transform[axis]) * low[axis];
      const glm::vec3 from_high = glm::vec3(transform[axis]) * high[axis];
      result.low += glm::min(from_low, from_high);
      result.high += glm::max(from_low, from_high);
    }
    return result;
  }
};

}  // namespace farol
