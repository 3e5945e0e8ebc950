// 1. Pick an anchor: the viewpoint if it is inside an object, or else the object nearest to it. Without a
//    viewpoint, the median of all positions stands in for it, so that a stray object has no say.
// 2. Measure how widely the contents around the anchor are spread.
// 3. If the anchor is many times that far from the file's origin, round it and make it the scene's origin.

#include "io/gltf/scene/origin.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace farol::io::gltf {
namespace {

/// A scene that is merely large, such as a building in millimetres, gains under three bits from a new origin.
constexpr double min_distance_over_spread = 8;
/// Contents within this distance of one another always count as one site.
constexpr double site_metres = 100'000;
/// A round origin is easy to read, and this one is still near enough for floats to resolve a micrometre.
constexpr double origin_step_metres = 10;

/// The lower median. `values` must not be empty.
double median(std::vector<double> values) {
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>((values.size() - 1) / 2);
  std::ranges::nth_element(values, middle);
  return *middle;
}

glm::dvec3 median_center(const std::vector<Sphere>& contents) {
  glm::dvec3 center(0);
  for (glm::length_t axis = 0; axis < 3; ++axis) {
    std::vector<double> coordinates(contents.size());
    std::ranges::transform(contents, coordinates.begin(), [&](const Sphere& sphere) { return sphere.center[axis]; });
    center[axis] = median(std::move(coordinates));
  }
  return center;
}

glm::dvec3 anchor_near(glm::dvec3 point, const std::vector<Sphere>& contents) {
  const auto distance = [&](const Sphere& sphere) { return glm::distance(sphere.center, point); };
  const bool inside =
      std::ranges::any_of(contents, [&](const Sphere& sphere) { return distance(sphere) < sphere.radius; });
  return inside ? point : std::ranges::min(contents, {}, distance).center;
}

/// How far a typical object reaches from the anchor. Objects at another site, such as the file's origin, are left out.
double spread_around(glm::dvec3 anchor, const std::vector<Sphere>& contents) {
  const double site_radius = std::max(site_metres, glm::length(anchor) / 2);
  std::vector<double> reaches;
  for (const auto& [center, radius] : contents) {
    if (const double distance = glm::distance(center, anchor); distance <= site_radius) {
      reaches.push_back(distance + radius);
    }
  }
  return reaches.empty() ? 0 : median(std::move(reaches));
}

}  // namespace

Sphere sphere_around(const Bounds& bounds_mesh, const glm::dmat4& world_from_mesh) {
  const glm::dvec3 low = bounds_mesh.low;
  const glm::dvec3 high = bounds_mesh.high;
  return {world_from_mesh * glm::dvec4(0.5 * (low + high), 1),
          0.5 * glm::length(glm::dmat3(world_from_mesh) * (high - low))};
}

glm::dvec3 choose_origin(std::vector<Sphere> contents, std::optional<glm::dvec3> viewpoint) {
  // NaN would break the medians. The object that has it is refused when it is added to the scene.
  std::erase_if(contents,
                [](const Sphere& sphere) { return !std::isfinite(glm::length(sphere.center) + sphere.radius); });
  if (contents.empty()) return glm::dvec3(0);
  const glm::dvec3 anchor = anchor_near(viewpoint ? *viewpoint : median_center(contents), contents);
  const double distance = glm::length(anchor);
  if (distance <= far_metres || distance <= min_distance_over_spread * spread_around(anchor, contents))
    return glm::dvec3(0);
  return origin_step_metres * glm::round(anchor / origin_step_metres) + 0.0;  // Adding 0 turns -0 into 0.
}

glm::vec3 vertex_offset(const Bounds& bounds_mesh, const glm::dmat4& world_from_mesh, glm::dvec3 origin) {
  if (bounds_mesh.empty()) return glm::vec3(0);
  // The difference of two floats is exact if neither is more than twice the other (Sterbenz's lemma).
  const glm::vec3 center = bounds_mesh.center();
  const glm::vec3 offset = glm::mix(glm::vec3(0), center, glm::lessThan(bounds_mesh.size(), glm::abs(center)));
  const double stored_metres = glm::length(glm::dmat3(world_from_mesh) * glm::dvec3(offset));
  const double drawn_metres = glm::distance(glm::dvec3(world_from_mesh * glm::dvec4(offset, 1)), origin);
  return stored_metres > std::max(far_metres, 2 * drawn_metres) ? offset : glm::vec3(0);
}

}  // namespace farol::io::gltf
