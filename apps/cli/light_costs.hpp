#pragma once
// Guesses, made on the CPU, of what lights will cost.

#include <cstdint>
#include <vector>

#include "cli/subject.hpp"

namespace farol::cli {

struct LightCost {
  std::uint32_t slot = 0;
  double share_reached = 0;  ///< Of the scene's surface area.
};

/// The lights that reach most of the scene's surfaces, costliest first.
std::vector<LightCost> costliest_lights(const Scene& scene, std::size_t count);

/// Tests of one light, on the high side.
struct Workload {
  double to_assign = 0;
  double per_pixel = 0;
};

Workload estimate_workload(const Subject& subject, const CullingOptions& culling, glm::uvec2 size);

}  // namespace farol::cli
