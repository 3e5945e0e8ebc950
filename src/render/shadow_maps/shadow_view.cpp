#include "render/shadow_maps/shadow_view.hpp"

#include <algorithm>
#include <cmath>

namespace farol::render {
namespace {

Sphere quantised_sphere_around(const Bounds& box) {
  if (box.empty()) return {};
  // Snapping moves the centre by up to 11% of the radius.
  const float radius = round_up_length(0.5F * glm::length(box.size()) / 0.89F, 4);
  const float step = radius / 8;
  return {step * glm::round(box.center() / step), radius};
}

}  // namespace

float round_up_length(float metres, float steps_per_doubling) {
  return std::exp2(std::ceil(steps_per_doubling * std::log2(std::clamp(metres, 1e-9F, 1e18F))) / steps_per_doubling);
}

ShadowView::ShadowView(const lights::ViewGeometry& geometry, const glm::mat4& clip_from_offset, const Bounds& receivers,
                       const Bounds& casters)
    : geometry_(geometry),
      frustum_(frustum_planes(clip_from_offset)),
      receivers_(receivers),
      casters_(quantised_sphere_around(casters)) {
  for (glm::vec4& plane : frustum_) {
    const float length = glm::length(glm::vec3(plane));
    plane = length > 1e-15F ? plane / length : glm::vec4(0, 0, 0, 1);
  }
  const lights::ViewUniform& view = geometry.uniform();
  pixel_at_eye_ = geometry.is_perspective() ? 0 : std::hypot(view.ray_origin[0].y, view.ray_origin[1].y);
  pixel_per_metre_ = std::hypot(view.ray_slope[0].y, view.ray_slope[1].y);
}

float ShadowView::reach_of(const Light& light) const {
  const glm::vec3 to_farthest = glm::max(light.position - receivers_.low, receivers_.high - light.position);
  return std::min(light.range, glm::length(to_farthest));
}

bool ShadowView::holds(glm::vec3 point) const {
  const glm::vec4 offset(point - eye(), 1);
  return std::ranges::all_of(frustum_, [&](glm::vec4 plane) { return glm::dot(plane, offset) >= 0; });
}

bool ShadowView::touches(glm::vec3 tip, const glm::mat3& axes, float tangent, float length) const {
  const glm::vec4 offset(tip - eye(), 1);
  return std::ranges::all_of(frustum_, [&](glm::vec4 plane) {
    const glm::vec3 normal = glm::vec3(plane) * axes;
    const float steepest_rise = normal.z + tangent * (std::abs(normal.x) + std::abs(normal.y));
    return glm::dot(plane, offset) + length * std::max(steepest_rise, 0.0F) >= 0;
  });
}

}  // namespace farol::render
