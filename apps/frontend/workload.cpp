#include "frontend/workload.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace farol::frontend {
namespace {

// The time that a slow device of each kind takes to test one light.
constexpr Seconds test_on_gpu(1 / 3e10);
constexpr Seconds test_on_cpu(1 / 1e9);
// And to trace one shadow ray. A software adapter takes longer, but pays dearly for each strip, and has no driver to
// reset.
constexpr Seconds ray_on_gpu(1 / 3e8);
constexpr Seconds ray_on_cpu(1 / 1e8);

constexpr double more_rows_than_any_frame = 1 << 16;

/// Rounds down to an even count, since fragments are shaded in 2x2 quads.
std::uint32_t pairs(double rows) {
  return 2 * static_cast<std::uint32_t>(std::clamp(rows, 2.0, more_rows_than_any_frame) / 2);
}

}  // namespace

double volume_of(const Light& light, double max_range) {
  if (light.intensity == glm::vec3(0)) return 0;
  const double range = std::min<double>(light.range, max_range);
  const double share = light.kind() == LightKind::spot ? (1 - std::cos(light.outer_angle())) / 2 : 1;
  return share * 4 / 3 * std::numbers::pi * range * range * range;
}

SceneCounts::SceneCounts(const Subject& subject)
    : lights(subject.scene.lights.slot_count()), objects(subject.scene.objects.size()) {
  const double scene_radius = subject.bounds.empty() ? 1 : std::max(glm::length(subject.bounds.size()) / 2, 1e-6F);
  const double scene_volume = volume_of({.range = unlimited_range, .intensity = glm::vec3(1)}, scene_radius);
  for (const Light& light : subject.scene.lights.slots()) overlap += volume_of(light, scene_radius) / scene_volume;
}

Workload estimate_workload(const SceneCounts& scene_counts, const CullingOptions& culling, glm::uvec2 size,
                           bool software, bool shadows) {
  const Seconds test = software ? test_on_cpu : test_on_gpu;
  const double lights = scene_counts.lights;
  const Seconds rays =
      (software ? ray_on_cpu : ray_on_gpu) * (shadows ? std::min(lights, 4 * scene_counts.overlap) : 0);
  const auto per_row = [&](double tests_per_pixel) { return (test * std::max(tests_per_pixel, 1.0) + rays) * size.x; };
  switch (culling.strategy) {
    case Culling::none:
      return {{}, per_row(lights)};
    case Culling::object:
      return {test_on_cpu * lights * scene_counts.objects, per_row(lights)};
    case Culling::tiled:
      return {test * 2 * lights * std::ceil(size.x / 16.0) * std::ceil(size.y / 16.0), per_row(lights)};
    case Culling::grid:
      return {test * 2 * lights * culling.grid.x * culling.grid.y * culling.grid.z, per_row(lights)};
    case Culling::clustered:
      break;
  }
  // A pixel pays for the lights that reach it, which are seldom a hundred times those that reach the average point.
  return {{}, per_row(std::min(lights, 100 * scene_counts.overlap))};
}

// Cheap rows may be followed by expensive ones, so on a GPU a strip never grows past what the estimate says is safe.
StripPacer::StripPacer(const Workload& workload, bool software, Seconds wanted)
    : wanted_(wanted),
      rows_(pairs(wanted / workload.per_row)),
      max_rows_(pairs(software ? more_rows_than_any_frame : longest_submit / workload.per_row)) {}

Strip StripPacer::from(std::uint32_t first_row, std::uint32_t height) const {
  return {first_row, std::min(rows_, height - first_row)};
}

void StripPacer::took(Seconds time) {
  if (time < 2 * wanted_) rows_ = std::min(2 * rows_, max_rows_);
}

}  // namespace farol::frontend
