#pragma once

#include "lights/lists/strategy.hpp"

namespace farol::lights {

/// A list for each object, made on the CPU.
StrategyDefinition object_strategy();

}  // namespace farol::lights
