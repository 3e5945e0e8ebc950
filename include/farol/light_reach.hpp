#pragma once
// Queries on the CPU about which points lights reach.

#include <span>

#include "farol/light.hpp"

namespace farol {

/// Whether a point is within a light's range and cone.
bool reaches(const Light& light, glm::vec3 point);

/// Estimates how many of the lights reach a typical point among them, not counting those that reach everywhere. It
/// looks at a sample, so it takes a few milliseconds at most, however many lights there are.
float estimate_overlap(std::span<const Light> lights);

}  // namespace farol
