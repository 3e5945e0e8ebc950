#pragma once
// How far lights reach, worked out on the CPU.

#include <span>

#include "farol/light.hpp"

namespace farol {

/// Whether a light's range and cone hold a point.
bool reaches(const Light& light, glm::vec3 point);

/// About how many of the lights reach a point among them, less those that reach everywhere. It looks at a sample, and
/// takes a few milliseconds at most, however many there are.
float estimate_overlap(std::span<const Light> lights);

}  // namespace farol
