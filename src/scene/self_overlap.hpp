#pragma once

#include "farol/mesh.hpp"

namespace farol {

/// How a mesh's own surfaces cover each other.
struct SelfOverlap {
  /// Whether it is known to blend rightly as it is listed, from everywhere. So it does if it is flat or presorted.
  bool in_order = false;
  /// Whether that holds for its front faces alone. So it does too if it is convex.
  bool fronts_in_order = false;
  /// How many surfaces a line through a point of it meets on average, along the axis on which that is most.
  float mean_count = 1;
  std::size_t corner_count = 0;
  bool presorted = false;
  /// Whether some of its triangles, spread over it, each have all of it behind them. That is all of a small mesh.
  bool seems_convex = false;
  /// Whether it encloses a volume, with its fronts outside.
  bool is_closed = false;
};

/// Costs a few passes over a mesh that is not presorted, and a few milliseconds more if it is convex.
SelfOverlap self_overlap_of(const Mesh& mesh);

}  // namespace farol
