#pragma once

#include "farol/mesh.hpp"

namespace farol {

/// How a mesh's own surfaces cover each other.
struct MeshLayers {
  /// Whether it is known to blend rightly from everywhere as it is listed, with back faces first. So it does if it is
  /// flat or convex.
  bool in_order = false;
  /// How many surfaces a ray through its box meets on average, along the axis on which that is most.
  float mean_count = 1;
};

/// Costs a pass over the mesh, and a few milliseconds more if it is convex.
MeshLayers layers_of(const Mesh& mesh);

}  // namespace farol
