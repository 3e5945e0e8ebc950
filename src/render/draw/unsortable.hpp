#pragma once
// Blended objects for which no order of drawing is sure to be right.

#include <cstddef>
#include <span>

#include "render/common/screen_area.hpp"
#include "scene/self_overlap.hpp"

namespace farol::render {

/// Where a blended object lies in one view.
struct BlendedShape {
  ScreenArea area;
  float nearest_depth = 0;
  float farthest_depth = 0;
  SelfOverlap self_overlap;
};

/// The shapes are sorted from back to front by their centres. That order may be wrong for a shape that covers itself,
/// or that overlaps another both on the screen and in depth. Returns the run from the first such shape to the last.
std::span<const BlendedShape> find_unsortable(std::span<const BlendedShape> shapes);

}  // namespace farol::render
