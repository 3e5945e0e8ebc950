#pragma once

#include "demos/demos.hpp"
#include "demos/stage.hpp"

// A straight path under vermilion gates, through a bamboo grove. It runs from the origin along -Z. Nearly every part of
// the screen holds both a near post and something far behind it. Lengths are in metres.
namespace farol::demos::corridor {

inline constexpr float length = 320;
inline constexpr float path_half_width = 2.3F;

void add_grove(Stage& stage);

Result<Demo> make();

}  // namespace farol::demos::corridor
