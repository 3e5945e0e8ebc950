#pragma once

#include <cstdint>
#include <vector>

#include "farol/scene.hpp"

namespace farol::cli {

struct LightCost {
  std::uint32_t slot = 0;
  double share_reached = 0;  ///< The share of the scene's surface area that it reaches.
};

/// The lights that reach most of the scene's surfaces, costliest first.
std::vector<LightCost> costliest_lights(const Scene& scene, std::size_t count);

}  // namespace farol::cli
