#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "gpu/context.hpp"
#include "render/common/shading_feature.hpp"

namespace farol::render {

/// Finds the lights that are shut in too tightly to light anything, in a submit of its own. `rays` is the feature that
/// traces from the lights, and `inputs` has its resources. `done` gets their indices in ascending order.
void read_walled_in_lights(gpu::Context& context, const ShadingFeature& rays, const gpu::Resources& inputs,
                           std::uint32_t slot_count, std::function<void(std::vector<std::uint32_t>)> done);

}  // namespace farol::render
