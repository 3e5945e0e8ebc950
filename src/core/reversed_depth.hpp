#pragma once

#include <glm/gtc/matrix_access.hpp>
#include <glm/mat4x4.hpp>

namespace farol {

/// Converts a projection to reversed Z, with depth 1 at the near plane and 0 at the far one, unless it already is.
inline glm::dmat4 with_reversed_depth(const glm::dmat4& clip_from_view, bool is_reversed) {
  if (is_reversed) return clip_from_view;
  return glm::row(clip_from_view, 2, glm::row(clip_from_view, 3) - glm::row(clip_from_view, 2));
}

}  // namespace farol
