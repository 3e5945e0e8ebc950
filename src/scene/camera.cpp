#include "farol/camera.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "core/checks.hpp"
#include "core/reversed_depth.hpp"

namespace farol {
namespace {

/// Reversed float depth loses no precision to a close near plane, so it is put too close to clip anything.
constexpr double near_over_scene_size = 1e-5;
/// Leaves a border around a framed scene.
constexpr double framed_share_of_view = 0.92;

Status check_above(std::string_view name, float value, float limit) {
  if (value > limit) return {};
  return Error{std::format("{} {} is not above {}", name, value, limit)};
}

Status check_positive(std::string_view name, float value) {
  return first_error({check_finite(name, value), check_above(name, value, 0)});
}

Status check_invertible(std::string_view name, const glm::mat4& matrix) {
  if (Status valid = check_finite(name, matrix); !valid) return valid;
  if (glm::determinant(glm::dmat4(matrix)) == 0) return Error{std::format("{} has no inverse", name)};
  return {};
}

Status check_projection(const Perspective& lens) {
  const float widest = std::nextafter(std::numbers::pi_v<float>, 0.0F);
  return first_error({check_positive("field of view", lens.vertical_fov),
                      check_range("field of view", lens.vertical_fov, 0, widest), check_range("aspect", lens.aspect, 0),
                      check_positive("near plane", lens.near_plane),
                      check_above("far plane", lens.far_plane, lens.near_plane)});
}

Status check_projection(const Orthographic& box) {
  return first_error({check_positive("half width", box.half_width), check_positive("half height", box.half_height),
                      check_finite("near plane", box.near_plane), check_finite("far plane", box.far_plane),
                      check_above("far plane", box.far_plane, box.near_plane)});
}

Status check_projection(const CustomProjection& custom) {
  return check_invertible("projection", custom.clip_from_view);
}

glm::dmat4 reversed(const Perspective& lens, double aspect) {
  const double half_height = std::tan(0.5 * lens.vertical_fov) * std::max(1.0, lens.aspect / aspect);
  const double near_plane = lens.near_plane;
  const double near_over_depth = near_plane / (lens.far_plane - near_plane);  // 0 for an infinite far plane.
  glm::dmat4 clip_from_view(0);
  clip_from_view[0][0] = 1 / (half_height * aspect);
  clip_from_view[1][1] = 1 / half_height;
  clip_from_view[2][2] = near_over_depth;
  clip_from_view[2][3] = -1;
  clip_from_view[3][2] = near_plane * (1 + near_over_depth);
  return clip_from_view;
}

glm::dmat4 reversed(const Orthographic& box, double aspect) {
  const double half_height = std::max<double>(box.half_height, box.half_width / aspect);
  const double depth = static_cast<double>(box.far_plane) - box.near_plane;
  glm::dmat4 clip_from_view(1);
  clip_from_view[0][0] = 1 / (half_height * aspect);
  clip_from_view[1][1] = 1 / half_height;
  clip_from_view[2][2] = 1 / depth;
  clip_from_view[3][2] = box.far_plane / depth;
  return clip_from_view;
}

glm::dmat4 reversed(const CustomProjection& custom, double /*aspect*/) {
  return with_reversed_depth(custom.clip_from_view, custom.reversed_depth);
}

/// The axes of a view whose +Z is along `backward`. A view straight down has -Z at the top, like north on a map.
glm::dmat3 upright_axes(glm::dvec3 backward) {
  const glm::dvec3 z = glm::normalize(backward);
  const glm::dvec3 x = z.x == 0 && z.z == 0 ? glm::dvec3(1, 0, 0) : glm::normalize(glm::dvec3(z.z, 0, -z.x));
  return {x, glm::cross(z, x), z};
}

double diagonal_of(const Bounds& bounds) {
  return bounds.empty() ? 0 : glm::distance(glm::dvec3(bounds.low), glm::dvec3(bounds.high));
}

/// A camera that keeps the scene in view from each of `turns` evenly spaced angles around its vertical axis.
Camera frame_turns(const Bounds& scene, float aspect, float vertical_fov, int turns) {
  const glm::dvec3 center = scene.center();
  const glm::dvec3 half_size =
      diagonal_of(scene) > 0 ? 0.5 * (glm::dvec3(scene.high) - glm::dvec3(scene.low)) : glm::dvec3(0.5);
  const glm::dmat3 world_from_view = upright_axes({0.6, 0.5, 1});
  const glm::dvec2 slope = framed_share_of_view * std::tan(0.5 * vertical_fov) * glm::dvec2(aspect, 1);

  // Far from the origin, a shorter step would round the eye onto the target.
  double distance = std::max(1e-5 * glm::length(center), 1.05 * glm::length(half_size));
  for (int turn = 0; turn < turns; ++turn) {
    const glm::dmat3 turned(glm::rotate(glm::dmat4(1), 2 * std::numbers::pi * turn / turns, {0, 1, 0}));
    for (int corner = 0; corner < 8; ++corner) {
      const glm::dvec3 side(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
      const glm::dvec3 corner_view = glm::transpose(world_from_view) * (turned * (side * half_size));
      const glm::dvec2 depth_needed = glm::abs(glm::dvec2(corner_view)) / slope;
      distance = std::max(distance, corner_view.z + std::max(depth_needed.x, depth_needed.y));
    }
  }
  return look_at(center + distance * world_from_view[2], center, vertical_fov, scene);
}

}  // namespace

Status check(const Camera& camera) {
  return first_error({check_invertible("transform", camera.world_from_view),
                      std::visit([](const auto& kind) { return check_projection(kind); }, camera.projection)});
}

glm::dmat4 reversed_clip_from_view(const Projection& projection, double aspect) {
  return std::visit([aspect](const auto& kind) { return reversed(kind, aspect); }, projection);
}

Camera look_at(glm::vec3 eye, glm::vec3 target, const Projection& projection) {
  glm::mat4 world_from_view(glm::mat3(upright_axes(glm::dvec3(eye) - glm::dvec3(target))));
  world_from_view[3] = glm::vec4(eye, 1);
  return {.world_from_view = world_from_view, .projection = projection};
}

Camera look_at(glm::vec3 eye, glm::vec3 target, float vertical_fov, const Bounds& scene) {
  // For a close-up in a vast scene, the near plane follows the distance to the target rather than the scene's size.
  const double distance = glm::distance(glm::dvec3(eye), glm::dvec3(target));
  const double diagonal = diagonal_of(scene);
  const double size = diagonal > 0 ? std::min(diagonal, 100 * distance) : distance;
  return look_at(
      eye, target,
      Perspective{.vertical_fov = vertical_fov, .near_plane = static_cast<float>(near_over_scene_size * size)});
}

Camera frame(const Bounds& scene, float aspect, float vertical_fov) {
  return frame_turns(scene, aspect, vertical_fov, 1);
}

Camera frame_all_round(const Bounds& scene, float aspect, float vertical_fov) {
  return frame_turns(scene, aspect, vertical_fov, 64);
}

}  // namespace farol
