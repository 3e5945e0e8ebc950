#include "cli/lights/light_costs.hpp"

#include <algorithm>

#include "farol/light_reach.hpp"
#include "frontend/workload.hpp"

namespace farol::cli {
namespace {

template <class Visit>
void for_each_triangle(const Scene& scene, Visit visit) {
  for (const Object& object : scene.objects.slots()) {
    const Mesh* mesh = scene.meshes.find(object.mesh);
    if (!mesh || mesh->topology != Topology::triangles) continue;
    const std::size_t corners = mesh->corner_count();
    const auto corner = [&](std::size_t i) {
      return glm::vec3(object.world_from_mesh * glm::vec4(mesh->positions[mesh->vertex_at(i)], 1));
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
  // Only the largest lights are tested against the surfaces.
  constexpr std::size_t max_candidates = 4096;
  constexpr std::size_t point_count = 4096;
  const std::span<const Light> lights = scene.lights.slots();
  std::vector<std::pair<double, std::uint32_t>> by_size;
  for (std::uint32_t slot = 0; slot < lights.size(); ++slot) {
    if (const double volume = frontend::volume_of(lights[slot], unlimited_range); volume > 0)
      by_size.emplace_back(-volume, slot);
  }
  std::ranges::sort(by_size);
  by_size.resize(std::min(by_size.size(), max_candidates));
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

}  // namespace farol::cli
