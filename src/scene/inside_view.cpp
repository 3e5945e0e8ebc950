// 1. Cast rays from a sample of the lamps. The scene is an interior only if walls enclose enough of them.
// 2. Find candidate eye positions above the floor, under those lamps and under points spread through the scene. Keep
//    the ones that are inside a room.
// 3. Score every heading from each position by its depth, its geometric detail and the lamps in view. Take the best.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "farol/scene.hpp"
#include "scene/ray_caster.hpp"

namespace farol {
namespace {

constexpr std::size_t max_lamps = 96;
constexpr int spread_points = 256;
constexpr int rays_around = 48;
constexpr int headings = 48;
/// Leaves room for doors and windows.
constexpr int max_open_rays = rays_around / 4;
/// Metres. Anything lower, such as a lamp shade or a car, is an object and not a room.
constexpr float lowest_room = 1.8F;
constexpr float eye_height = 1.6F;
/// Half of the horizontal field of view, in steps of heading.
constexpr int half_view = 5;
constexpr float full_turn = 2 * std::numbers::pi_v<float>;
constexpr glm::vec3 up(0, 1, 0);

/// Point `index` of a low-discrepancy sequence in the unit cube. Its steps are 1/g, 1/g² and 1/g³, where g⁴ = g + 1.
glm::vec3 spread(int index) {
  return glm::fract(0.5 + static_cast<double>(index) * glm::dvec3(0.8191725134, 0.6710436067, 0.5497004779));
}

glm::vec3 direction_at(float turns, float rise) {
  const float level = std::sqrt(1 - rise * rise);
  return {level * std::sin(full_turn * turns), rise, level * std::cos(full_turn * turns)};
}

std::vector<glm::vec3> some_lamps(const LightSet& lights) {
  std::vector<glm::vec3> lamps;
  for (const Light& light : lights.slots()) {
    if (light.kind() != LightKind::directional && light.range > 0) lamps.push_back(light.position);
  }
  if (lamps.size() <= max_lamps) return lamps;
  std::vector<glm::vec3> some(max_lamps);
  for (std::size_t i = 0; i < max_lamps; ++i) {
    const double share = spread(static_cast<int>(i)).x;
    some[i] = lamps[std::min(static_cast<std::size_t>(share * static_cast<double>(lamps.size())), lamps.size() - 1)];
  }
  return some;
}

/// Whether nearly all rays up to 30° above the horizon meet something, so that a room needs no roof.
template <class Meets>
bool is_walled_in(const Meets& meets) {
  int open = 0;
  for (int ray = 0; ray < rays_around && open <= max_open_rays; ++ray) {
    const auto step = static_cast<float>(ray);
    open += meets(direction_at(step * std::numbers::phi_v<float>, 0.5F * step / rays_around)) ? 0 : 1;
  }
  return open <= max_open_rays;
}

/// Lamps that are scattered through a building's bounds also fall outside it, so a quarter of them in rooms is enough.
/// Some fall inside double-sided solids, so lamps that see only back faces count only if three quarters are enclosed.
bool is_interior(const RayCaster& walls, std::span<const glm::vec3> lamps) {
  std::size_t walled_in = 0;
  std::size_t in_rooms = 0;
  for (const glm::vec3 lamp : lamps) {
    int fronts = 0;
    const bool closed = is_walled_in([&](glm::vec3 direction) {
      const auto hit = walls.cast_to_drawn(lamp, direction);
      fronts += hit && hit->front ? 1 : 0;
      return hit.has_value();
    });
    walled_in += closed ? 1 : 0;
    in_rooms += closed && fronts > rays_around / 16 ? 1 : 0;
  }
  return 4 * in_rooms >= lamps.size() || 4 * walled_in >= 3 * lamps.size();
}

/// Where the eyes of someone who stands below `point` are, if that is in a room.
std::optional<glm::vec3> stand_below(const RayCaster& walls, glm::vec3 point, const Bounds& bounds) {
  const auto floor = walls.cast(point, -up);
  if (!floor || !floor->drawn) return {};
  const auto ceiling = walls.cast(point, up);
  const float height = floor->distance + (ceiling ? ceiling->distance : bounds.high.y - point.y);
  if (height < lowest_room) return {};
  // The eye is raised in a tall hall, which also suits a file that is not in metres.
  const glm::vec3 eye = point + up * (std::max(std::min(eye_height, 0.6F * height), 0.25F * height) - floor->distance);
  const bool in_room = is_walled_in([&](glm::vec3 direction) {
    const auto hit = walls.cast(eye, direction);
    return hit && hit->drawn;
  });
  return in_room ? std::optional(eye) : std::nullopt;
}

struct View {
  glm::vec3 eye{0};
  glm::vec3 forward{0};
  float score = 0;
};

/// The score is logarithmic, so that an obstacle right before the lens costs as much as a long view gains. Small
/// triangles add to it, as they tell a furnished hall from a bare passage.
float score_of(const RayCaster::Hit& hit) {
  const float fineness = std::clamp(hit.distance / hit.triangle_size, 0.25F, 16.0F);
  return std::log(hit.distance) + 0.5F * std::log(fineness);
}

View best_view_from(const RayCaster& walls, glm::vec3 eye, std::span<const glm::vec3> lamps, float scene_size) {
  constexpr std::array rises{-0.25F, 0.0F, 0.25F};
  const float nothing = std::log(0.02F * scene_size);
  std::array<float, headings> depths{};
  for (int heading = 0; heading < headings; ++heading) {
    for (const float rise : rises) {
      const auto hit = walls.cast(eye, direction_at(static_cast<float>(heading) / headings, rise));
      depths[heading] += (hit && hit->drawn ? score_of(*hit) : nothing) / rises.size();
    }
  }
  std::vector<glm::vec3> toward_lamps;
  for (const glm::vec3 lamp : lamps) {
    if (lamp == eye) continue;
    const auto hit = walls.cast(eye, glm::normalize(lamp - eye));
    // A lamp's own shade does not hide it.
    if (!hit || hit->distance > 0.9F * glm::distance(lamp, eye)) toward_lamps.push_back(glm::normalize(lamp - eye));
  }

  View best;
  for (int heading = 0; heading < headings; ++heading) {
    float depth = 0;
    float total_weight = 0;
    for (int side = -half_view; side <= half_view; ++side) {
      const auto weight = static_cast<float>(half_view + 1 - std::abs(side));
      depth += weight * depths[(heading + side + headings) % headings];
      total_weight += weight;
    }
    const glm::vec3 forward = direction_at(static_cast<float>(heading) / headings, 0);
    const auto lamps_ahead =
        std::ranges::count_if(toward_lamps, [&](glm::vec3 lamp) { return glm::dot(lamp, forward) > 0.7F; });
    const float score = std::exp(depth / total_weight) * std::pow(1 + static_cast<float>(lamps_ahead), 0.25F);
    if (score > best.score) best = {eye, forward, score};
  }
  return best;
}

}  // namespace

std::optional<Camera> view_of_inside(const Scene& scene, const Bounds& bounds, float vertical_fov) {
  if (bounds.empty() || bounds.size().y < lowest_room) return {};
  const std::vector<glm::vec3> lamps = some_lamps(scene.lights);
  const auto in_bounds = [&](glm::vec3 lamp) { return glm::clamp(lamp, bounds.low, bounds.high) == lamp; };
  if (std::ranges::none_of(lamps, in_bounds)) return {};
  const RayCaster walls(scene);
  if (!is_interior(walls, lamps)) return {};

  std::vector<glm::vec3> points = lamps;
  for (int i = 0; i < spread_points; ++i) points.push_back(bounds.low + spread(i) * bounds.size());
  const float size = glm::length(bounds.size());
  View best;
  for (const glm::vec3 point : points) {
    const std::optional<glm::vec3> eye = stand_below(walls, point, bounds);
    if (!eye) continue;
    if (const View view = best_view_from(walls, *eye, lamps, size); view.score > best.score) best = view;
  }
  if (best.score == 0) return {};
  return look_at(best.eye, best.eye + size * best.forward, vertical_fov, bounds);
}

}  // namespace farol
