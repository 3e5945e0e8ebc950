#include "render/shadow_maps/shadow_cascades.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace farol::render {
namespace {

// Each cascade ends this many times as far away as the last, so eight span nearly four orders of magnitude. A texel
// covers at most three times as many pixels at a cascade's near end as at its far end.
constexpr double growth = 3;
// A face's centre snaps to eighths of its half width. The face is wider than its sphere to allow for that, and for the
// tile's border.
constexpr float snaps_per_half_width = 8;
constexpr float half_width_per_radius = 1.12F;

/// A bounding sphere, in view space, of the part of the frustum between two depths.
Sphere sphere_around(const lights::ViewUniform& view, float near_depth, float far_depth) {
  const auto point_at = [&](glm::vec2 share, float depth) {
    const glm::vec4 pixel(share * view.viewport_size, 1, 0);
    return glm::vec3(pixel * view.ray_origin + depth * (pixel * view.ray_slope), depth);
  };
  Sphere best{.radius = std::numeric_limits<float>::infinity()};
  // The wider the view, the nearer the best centre is to the far end.
  for (const float along : {0.5F, 0.625F, 0.75F, 1.0F}) {
    Sphere sphere{point_at(glm::vec2(0.5F), glm::mix(near_depth, far_depth, along))};
    for (const float depth : {near_depth, far_depth}) {
      for (const glm::vec2 corner : {glm::vec2(0, 0), glm::vec2(0, 1), glm::vec2(1, 0), glm::vec2(1, 1)}) {
        sphere.radius = std::max(sphere.radius, glm::distance(sphere.centre, point_at(corner, depth)));
      }
    }
    if (sphere.radius < 0.999F * best.radius) best = sphere;
  }
  return best;
}

/// The depth at which the first cascade starts, and those at which each ends.
std::vector<float> boundaries(const ShadowView& view) {
  const lights::ViewGeometry& geometry = view.geometry();
  const auto [nearest, farthest] = geometry.depths_of(view.receivers());
  std::vector<float> depths;
  if (geometry.is_perspective()) {
    const auto step_past = [](double depth) { return static_cast<int>(std::ceil(std::log(depth) / std::log(growth))); };
    const int last = step_past(farthest);
    // Little is ever seen as close as the near plane, so the first cascade extends well past it.
    const int first = std::clamp(step_past(std::max(nearest, 8 * geometry.clip_depths({}).nearest)),
                                 last + 1 - static_cast<int>(max_cascades), last);
    depths.push_back(0);
    for (int step = first; step <= last; ++step) depths.push_back(static_cast<float>(std::pow(growth, step)));
  } else {
    const float width = 2 * sphere_around(geometry.uniform(), 0, 0).radius;
    const float thickness = round_up_length(std::max<float>(width / 2, (farthest - nearest) / (max_cascades - 1)), 1);
    const double start = std::floor(nearest / thickness) * thickness;
    depths = {static_cast<float>(start)};
    while (depths.size() < 2 || (depths.back() < farthest && depths.size() <= max_cascades)) {
      depths.push_back(static_cast<float>(start + thickness * static_cast<double>(depths.size())));
    }
  }
  return depths;
}

}  // namespace

std::vector<Cascade> slice_into_cascades(const ShadowView& view) {
  const lights::ViewUniform& uniform = view.geometry().uniform();
  const std::vector<float> depths = boundaries(view);
  std::vector<Cascade> cascades;
  for (std::size_t i = 1; i < depths.size(); ++i) {
    const float start = depths[i - 1];
    const float end = depths[i];
    const Sphere in_view = sphere_around(uniform, start, end);
    Cascade& cascade =
        cascades.emplace_back(Cascade{.sphere = {view.eye() + in_view.centre * glm::mat3(uniform.view_from_offset),
                                                 round_up_length(in_view.radius, 8)},
                                      .end_depth = end,
                                      .pixel_metres = view.pixel_metres(end / 2)});
    if (view.casters().radius <= cascade.sphere.radius) {
      cascade.sphere = view.casters();
      break;
    }
  }
  return cascades;
}

ShadowFace cover(const Cascade& cascade, const Light& light) {
  const glm::vec3 axis = glm::normalize(light.axis);
  const glm::dmat3 axes(shadow_axes(axis));
  const float half_width = half_width_per_radius * cascade.sphere.radius;
  const double step = half_width / snaps_per_half_width;
  const glm::dvec3 snapped = step * glm::round(glm::inverse(axes) * glm::dvec3(cascade.sphere.centre) / step);
  return {.origin = axes * snapped, .axis = axis, .half_width = half_width, .layers = light.layers};
}

}  // namespace farol::render
