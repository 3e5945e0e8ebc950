#pragma once
// Blended objects for which no order of drawing is sure to be right.

#include <cstddef>
#include <span>

#include "render/screen_area.hpp"
#include "scene/mesh_layers.hpp"

namespace farol::render {

/// A blended object as a view has it.
struct BlendedShape {
  ScreenArea area;
  float nearest_depth = 0;
  float farthest_depth = 0;
  MeshLayers layers;
};

/// Of shapes that go from back to front by their centres, the run that has all those whose own surfaces are out of
/// order, and all that share some of both the screen and their depths with another. It may be empty.
std::span<const BlendedShape> find_tangle(std::span<const BlendedShape> shapes);

}  // namespace farol::render
