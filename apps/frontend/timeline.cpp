#include "frontend/timeline.hpp"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "frontend/failure.hpp"

namespace farol::frontend {
namespace {

/// Wider than the default, because a camera inside a room cannot back away to see more.
constexpr float inside_vertical_fov = glm::radians(60.0F);

/// A camera, and a point on the axis around which a turntable turns it.
struct Viewpoint {
  CameraPath camera_at;
  glm::vec3 pivot;
};

Viewpoint standing(const Camera& camera, glm::vec3 pivot) {
  return {[camera](const Scene&, double) { return camera; }, pivot};
}

Camera camera_of_file(const Scene& scene, const std::string& index_or_name, std::optional<float> vertical_fov) {
  Camera camera = or_fail(find_camera(scene.cameras, index_or_name), exit_bad_usage);
  if (vertical_fov) {
    auto* perspective = std::get_if<Perspective>(&camera.projection);
    if (!perspective) throw Failure{"--fov does not apply to an orthographic camera", exit_bad_usage};
    perspective->vertical_fov = *vertical_fov;
    perspective->aspect = 0;
  }
  return camera;
}

Viewpoint choose_viewpoint(const Request& request, const Subject& subject) {
  const float vertical_fov = request.vertical_fov.value_or(Perspective{}.vertical_fov);
  const glm::vec3 middle = subject.bounds.empty() ? glm::vec3(0) : subject.bounds.center();
  if (const std::optional<glm::vec3> eye = in_scene(subject.scene, request.eye)) {
    const glm::vec3 target = in_scene(subject.scene, request.target).value_or(middle);
    if (target == *eye) {
      throw Failure{"--eye is at the middle of the scene, so it needs a --target", exit_bad_usage};
    }
    return standing(look_at(*eye, target, vertical_fov, subject.bounds), target);
  }
  if (request.camera || !subject.scene.cameras.empty()) {
    return {[name = request.camera.value_or("0"), fov = request.vertical_fov](const Scene& scene, double) {
              return camera_of_file(scene, name, fov);
            },
            middle};
  }
  if (const std::optional<Camera> inside =
          view_of_inside(subject.scene, subject.bounds, request.vertical_fov.value_or(inside_vertical_fov))) {
    // It turns on the spot, because a circle around the centre would pass through the walls.
    return standing(*inside, inside->world_from_view[3]);
  }
  const float aspect = static_cast<float>(request.size.x) / static_cast<float>(request.size.y);
  const auto framed = request.turntable_seconds ? frame_all_round : frame;
  return standing(framed(subject.bounds, aspect, vertical_fov), middle);
}

}  // namespace

Playback choose_playback(const Request& request, const Scene& scene) {
  Playback playback{.loop = request.loop};
  if (!request.animation) {
    if (request.at_rest) playback.animations.emplace();
    return playback;
  }
  const Result<std::uint32_t> index = scene.animations.find(*request.animation);
  playback.animations.emplace();
  if (index || *request.animation != "none") playback.animations->push_back(or_fail(index, exit_bad_usage));
  return playback;
}

Bounds bounds_over_time(Scene& scene, const Playback& playback) {
  const double length = scene.animations.seconds(playback);
  const int steps = length > 0 ? 12 : 0;
  Bounds bounds;
  for (int step = 0; step <= steps; ++step) {
    // An error is ignored here, and reported if that time is drawn.
    if (animate(scene, step == 0 ? 0 : length * step / steps, playback)) bounds.include(bounds_of(scene));
  }
  return bounds;
}

CameraPath choose_camera(const Request& request, const Subject& subject) {
  Viewpoint viewpoint = choose_viewpoint(request, subject);
  if (!request.turntable_seconds) return std::move(viewpoint.camera_at);
  return [viewpoint, period = *request.turntable_seconds](const Scene& scene, double seconds) {
    const glm::dvec3 pivot = viewpoint.pivot;
    const double angle = 2 * std::numbers::pi * std::fmod(seconds / period, 1);
    const glm::dmat4 turn = glm::translate(glm::rotate(glm::translate(glm::dmat4(1), pivot), angle, {0, 1, 0}), -pivot);
    Camera camera = viewpoint.camera_at(scene, seconds);
    camera.world_from_view = turn * glm::dmat4(camera.world_from_view);
    return camera;
  };
}

void show_moment(Subject& subject, double seconds) {
  or_fail(animate(subject.scene, seconds, subject.playback));
  subject.camera = subject.camera_at(subject.scene, seconds);
}

}  // namespace farol::frontend
