#pragma once
// Blended objects for which no order of drawing is sure to be right.

#include <cstddef>
#include <span>

#include "render/common/screen_area.hpp"
#include "scene/self_overlap.hpp"

namespace farol::render {

/// A blended object as a view has it.
struct BlendedShape {
  ScreenArea area;
  float nearest_depth = 0;
  float farthest_depth = 0;
  SelfOverlap self_overlap;
};

/// Of shapes that go from back to front by their centres, the run that has all those whose own surfaces are out of
/// order, and all that share some of both the screen and their depths with another. It may be empty.
std::span<const BlendedShape> find_unsortable(std::span<const BlendedShape> shapes);

}  // namespace farol::render
