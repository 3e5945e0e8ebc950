#pragma once

#include "farol/mesh.hpp"

namespace farol {

/// How a mesh's own surfaces cover each other.
struct SelfOverlap {
  /// Whether its triangles blend correctly in their listed order from every side, as in a flat or presorted mesh.
  bool in_order = false;
  /// Whether that holds when back faces are culled, as it also does in a convex mesh.
  bool fronts_in_order = false;
  /// Its depth complexity: the mean number of surfaces that a line through it meets, along the worst of the three axes.
  float mean_count = 1;
  std::size_t corner_count = 0;
  bool presorted = false;
  /// Whether it is convex, or is a single shell whose dents are too shallow to matter to glass.
  bool seems_convex = false;
  /// Whether it encloses a volume, with its front faces outside.
  bool is_closed = false;
};

/// Costs a few passes over a mesh that is not presorted, and a few milliseconds more if it is convex.
SelfOverlap self_overlap_of(const Mesh& mesh);

}  // namespace farol
