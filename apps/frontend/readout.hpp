#pragma once
// Readings as rows of text, so that both panels say the same.

#include <optional>
#include <string>
#include <vector>

#include "frontend/frame_loop.hpp"

namespace farol::frontend {

struct Row {
  std::string label;
  std::string value;
  double share = 0;                ///< The length of a bar behind it, from 0 to 1.
  std::optional<glm::vec3> color;  ///< The colour of a light, sRGB-encoded.
  std::optional<glm::vec2> place;  ///< The light's position in the picture, from 0 to 1 across and down.
};

using Table = std::vector<Row>;

Table timings_table(const Readings& readings);
Table lists_table(const Readings& readings);
/// Empty until a probe has been read.
Table probe_table(const Readings& readings, const LiveScene& scene, const FrameLoop::Picture& picture);
/// What the pointer and the keys do.
Table help_table();

}  // namespace farol::frontend
