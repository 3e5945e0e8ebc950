#include "farol/light_reach.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <random>
#include <vector>

namespace farol {
namespace {

bool is_culled(const Light& light) {
  return light.intensity != glm::vec3(0) && (light.has_range() || light.kind() == LightKind::spot);
}

/// A sample point near `light`. It is moved towards `other`, to leave the light's own cluster, and into its cone.
glm::vec3 point_near(const Light& light, const Light& other) {
  const glm::vec3 way = other.position - light.position;
  const float distance = std::max(glm::length(way), 1e-20F);
  const float reach = std::min(light.range, distance / 2);
  const glm::vec3 into_cone = light.axis * (reach / 2 / std::max(glm::length(light.axis), 1e-20F));
  return light.position + way * (1.5F * reach / distance) + into_cone;
}

}  // namespace

bool reaches(const Light& light, glm::vec3 point) {
  const glm::vec3 way = point - light.position;
  if (light.has_range() && glm::dot(way, way) >= light.range * light.range) return false;
  return light.kind() != LightKind::spot ||
         glm::dot(way, light.axis) > glm::length(way) * glm::length(light.axis) * std::cos(light.outer_angle());
}

float estimate_overlap(std::span<const Light> lights) {
  // This gives a million pairs, so even among a million lights, each unit of overlap is expected to show in one pair.
  constexpr std::size_t most_sampled = 1024;
  std::minstd_rand random;  // The same lights must give the same estimate.
  const std::size_t sampled = std::min(lights.size(), most_sampled);
  std::vector<Light> sample;
  for (std::size_t i = 0; i < sampled; ++i) {
    const Light& light = lights[i * lights.size() / sampled + random() % (lights.size() / sampled)];
    if (is_culled(light)) sample.push_back(light);
  }

  // With fewer lights, each pair is more likely to overlap, so fewer points give the same accuracy.
  const std::size_t point_count = std::min(sample.size(), 32 + lights.size() / most_sampled);
  double pairs = 0;
  for (std::size_t i = 0; i < point_count; ++i) {
    const std::size_t own = random() % sample.size();
    const glm::vec3 point = point_near(sample[own], sample[random() % sample.size()]);
    for (std::size_t other = 0; other < sample.size(); ++other)
      pairs += other != own && reaches(sample[other], point) ? 1 : 0;
  }
  return pairs == 0 ? 0
                    : static_cast<float>(pairs * static_cast<double>(lights.size()) /
                                         static_cast<double>(sampled * point_count));
}

}  // namespace farol
