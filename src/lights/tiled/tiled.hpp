#pragma once

#include "lights/lists/strategy.hpp"

namespace farol::lights {

/// Forward+: tiles of the screen, each of which tests every light.
StrategyDefinition tiled_strategy();

}  // namespace farol::lights
