#pragma once

#include "lights/lists/strategy.hpp"

namespace farol::lights {

/// A fixed grid of tiles and depth slices, in which every light is tested against every cell.
StrategyDefinition grid_strategy();

}  // namespace farol::lights
