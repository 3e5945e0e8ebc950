#include "cli/light_costs.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "farol/light_reach.hpp"

namespace farol::cli {
namespace {

/// The volume that a light reaches, within a sphere of `most_range`.
double volume_of(const Light& light, double most_range) {
  if (light.intensity == glm::vec3(0)) return 0;
  const double range = std::min<double>(light.range, most_range);
  const double share = light.kind() == LightKind::spot ? (1 - std::cos(light.outer_angle())) / 2 : 1;
  return share * 4 / 3 * std::numbers::pi * range * range * range;
}

template <class Visit>
void for_each_triangle(const Scene& scene, Visit visit) {
  for (const Object& object : scene.objects.slots()) {
    const Mesh* mesh = scene.meshes.find(object.mesh);
    if (!mesh || mesh->topology != Topology::triangles) continue;
    const std::size_t corners = mesh->indices.empty() ? mesh->positions.size() : mesh->indices.size();
    const auto corner = [&](std::size_t i) {
      return glm::vec3(object.world_from_mesh *
                       glm::vec4(mesh->positions[mesh->indices.empty() ? i : mesh->indices[i]], 1));
    };
    for (std::size_t i = 0; i + 3 <= corners; i += 3) {
      const glm::mat3 triangle(corner(i), corner(i + 1) - corner(i), corner(i + 2) - corner(i));
      visit(triangle, glm::length(glm::cross(glm::dvec3(triangle[1]), glm::dvec3(triangle[2]))) / 2);
    }
  }
}

/// Points spread evenly over the area of the scene's triangles.
std::vector<glm::vec3> surface_points(const Scene& scene, std::size_t count) {
  double total_area = 0;
  for_each_triangle(scene, [&](const glm::mat3&, double area) { total_area += area; });
  std::vector<glm::vec3> points;
  double area_so_far = 0;
  for_each_triangle(scene, [&](const glm::mat3& triangle, double area) {
    area_so_far += area;
    while ((static_cast<double>(points.size()) + 0.5) * total_area < area_so_far * static_cast<double>(count)) {
      // Roberts's low-discrepancy sequence, folded into the triangle.
      const glm::vec2 at = glm::fract(static_cast<double>(points.size()) * glm::dvec2(0.7548776662, 0.5698402910));
      points.push_back(triangle * glm::vec3(1, at.x + at.y > 1 ? 1.0F - at : at));
    }
  });
  return points;
}

}  // namespace

std::vector<LightCost> costliest_lights(const Scene& scene, std::size_t count) {
  // Only the largest lights are tried against the surfaces.
  constexpr std::size_t most_candidates = 4096;
  constexpr std::size_t point_count = 4096;
  const std::span<const Light> lights = scene.lights.slots();
  std::vector<std::pair<double, std::uint32_t>> by_size;
  for (std::uint32_t slot = 0; slot < lights.size(); ++slot) {
    if (const double volume = volume_of(lights[slot], unlimited_range); volume > 0) by_size.emplace_back(-volume, slot);
  }
  std::ranges::sort(by_size);
  by_size.resize(std::min(by_size.size(), most_candidates));
  if (by_size.empty()) return {};

  const std::vector<glm::vec3> points = surface_points(scene, point_count);
  std::vector<LightCost> costs;
  for (const auto& candidate : by_size) {
    const auto reached =
        std::ranges::count_if(points, [&](glm::vec3 point) { return reaches(lights[candidate.second], point); });
    if (reached > 0)
      costs.push_back({candidate.second, static_cast<double>(reached) / static_cast<double>(points.size())});
  }
  std::ranges::stable_sort(costs, std::greater(), &LightCost::share_reached);
  costs.resize(std::min(costs.size(), count));
  return costs;
}

Workload estimate_workload(const Subject& subject, const CullingOptions& culling, glm::uvec2 size) {
  const double lights = subject.scene.lights.slot_count();
  switch (culling.strategy) {
    case Culling::none:
      return {0, lights};
    case Culling::object:
      return {lights * subject.scene.objects.size(), lights};
    case Culling::tiled:
      return {2 * lights * std::ceil(size.x / 16.0) * std::ceil(size.y / 16.0), lights};
    case Culling::grid:
      return {2 * lights * culling.grid.x * culling.grid.y * culling.grid.z, lights};
    case Culling::clustered:
      break;
  }
  // A pixel pays for the lights that reach it, which are seldom a hundred times those that reach the average point.
  const double scene_radius = subject.bounds.empty() ? 1 : std::max(glm::length(subject.bounds.size()) / 2, 1e-6F);
  const double scene_volume = volume_of({.range = unlimited_range, .intensity = glm::vec3(1)}, scene_radius);
  double overlap = 0;
  for (const Light& light : subject.scene.lights.slots()) overlap += volume_of(light, scene_radius) / scene_volume;
  return {0, std::min(lights, 100 * overlap)};
}

}  // namespace farol::cli
