#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>
#include <random>
#include <vector>

#include "farol/scene.hpp"

namespace farol {
namespace {

constexpr double lights_per_point = 16;
/// Intensity grows with the square of the range, so that a scene is as bright whatever the count.
constexpr double candela_per_square_metre = 0.5;
constexpr float saturation = 0.7F;
/// An axis this much shorter than the longest has no room for lights.
constexpr double flat_ratio = 1e-3;

/// The range at which `count` lights overlap as wanted in a box of `size`, whose axes of 0 are one range thick.
double overlapping_range(glm::dvec3 size, std::uint32_t count) {
  double range_power = 3 * lights_per_point / (4 * std::numbers::pi * count);
  int dimensions = 0;
  for (glm::length_t axis = 0; axis < 3; ++axis) {
    if (size[axis] == 0) continue;
    range_power *= size[axis];
    ++dimensions;
  }
  return std::pow(range_power, 1.0 / dimensions);
}

/// The size of the box to fill. Lights in a surface's own plane would leave it dark.
glm::dvec3 size_with_room(const Bounds& bounds, const ScatterOptions& options) {
  const glm::dvec3 size = glm::dvec3(bounds.high) - glm::dvec3(bounds.low);
  const double longest = std::max({size.x, size.y, size.z});
  if (longest <= 0) return glm::dvec3(1);
  const glm::bvec3 flat = glm::lessThan(size, glm::dvec3(flat_ratio * longest));
  const double range = overlapping_range(glm::mix(size, glm::dvec3(0), flat), options.count);
  const double thickness = std::min<double>(range, options.range.value_or(unlimited_range));
  return glm::mix(size, glm::max(size, thickness), flat);
}

glm::vec3 color_of_hue(float hue) {
  const glm::vec3 pure = glm::abs(glm::fract(hue + glm::vec3(0, 2, 1) / 3.0F) * 6.0F - 3.0F) - 1.0F;
  return glm::mix(glm::vec3(1), glm::clamp(pure, 0.0F, 1.0F), saturation);
}

}  // namespace

Status scatter_lights(LightSet& lights, const Bounds& bounds, const ScatterOptions& options) {
  if (options.range && !(*options.range > 0))
    return Error{std::format("light range {} is not above 0", *options.range)};
  if (const std::uint64_t total = std::uint64_t{lights.slot_count()} + options.count; total > Light::max_count) {
    return Error{std::format("light count {} is past the limit of {}", total, Light::max_count)};
  }
  if (options.count == 0) return {};

  const glm::dvec3 size = size_with_room(bounds, options);
  const glm::dvec3 low = 0.5 * (glm::dvec3(bounds.low) + glm::dvec3(bounds.high) - size);
  const auto default_range = static_cast<float>(overlapping_range(size, options.count));
  const float range = std::min(options.range.value_or(default_range), unlimited_range);
  const double reach = range < unlimited_range ? range : default_range;
  const auto candela = static_cast<float>(candela_per_square_metre * reach * reach);

  // The engine's output is fixed by the standard; that of its distributions is not.
  std::mt19937_64 engine(options.seed);
  const auto fraction = [&engine] { return static_cast<double>(engine() >> 11) * 0x1p-53; };
  std::vector<Light> scattered(options.count);
  for (Light& light : scattered) {
    light.position = low + size * glm::dvec3{fraction(), fraction(), fraction()};
    light.range = range;
    light.intensity = candela * color_of_hue(static_cast<float>(fraction()));
  }
  if (const Result<SlotRange> added = lights.append(scattered); !added) return added.error();
  return {};
}

}  // namespace farol
