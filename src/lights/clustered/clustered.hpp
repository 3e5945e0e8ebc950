#pragma once

#include "lights/lists/strategy.hpp"

namespace farol::lights {

/// Cells fitted to the visible points, whose lists come from the light tree. The default.
StrategyDefinition clustered_strategy();

}  // namespace farol::lights
