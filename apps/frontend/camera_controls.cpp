#include "frontend/camera_controls.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>
#include <utility>

namespace farol::frontend {
namespace {

constexpr double drag_threshold = 0.008;  // About 6 pixels, as a finger does not hold still.
constexpr double orbit_radians_per_height = 4;
constexpr double zoom_per_notch = 0.87;
constexpr double distances_per_second = 0.35;
constexpr double radians_per_second = 1.2;
constexpr double shift_speed_factor = 4;
constexpr double steepest_pitch = std::numbers::pi / 2;

struct KeyEffect {
  std::string_view code;
  glm::vec3 move_view{0};
  glm::vec2 turn{0};  ///< To the right, and down.
  float notches = 0;
};

constexpr std::array key_effects{KeyEffect{"KeyW", {0, 0, -1}},
                                 KeyEffect{"KeyS", {0, 0, 1}},
                                 KeyEffect{"KeyA", {-1, 0, 0}},
                                 KeyEffect{"KeyD", {1, 0, 0}},
                                 KeyEffect{"KeyQ", {0, -1, 0}},
                                 KeyEffect{"KeyE", {0, 1, 0}},
                                 KeyEffect{.code = "ArrowLeft", .turn = {-1, 0}},
                                 KeyEffect{.code = "ArrowRight", .turn = {1, 0}},
                                 KeyEffect{.code = "ArrowUp", .turn = {0, -1}},
                                 KeyEffect{.code = "ArrowDown", .turn = {0, 1}},
                                 KeyEffect{.code = "Equal", .notches = 6},
                                 KeyEffect{.code = "Minus", .notches = -6},
                                 KeyEffect{.code = "NumpadAdd", .notches = 6},
                                 KeyEffect{.code = "NumpadSubtract", .notches = -6},
                                 KeyEffect{"ShiftLeft"},
                                 KeyEffect{"ShiftRight"}};

double diagonal_of(const Bounds& scene) {
  const double diagonal = scene.empty() ? 0 : glm::length(glm::dvec3(scene.size()));
  return diagonal > 0 ? diagonal : 1;
}

/// Estimates the distance to what is in view: to the scene's centre or, from inside the scene, half-way to its bounds.
double distance_ahead(const Bounds& scene, glm::dvec3 eye, glm::dvec3 forward) {
  if (scene.empty()) return 1;
  const glm::dvec3 low = scene.low;
  const glm::dvec3 high = scene.high;
  double distance = glm::dot(0.5 * (low + high) - eye, forward);
  if (glm::clamp(eye, low, high) == eye) {
    distance = diagonal_of(scene);
    for (glm::length_t axis = 0; axis < 3; ++axis) {
      const double to_wall = (forward[axis] > 0 ? high : low)[axis] - eye[axis];
      if (forward[axis] != 0) distance = std::min(distance, 0.5 * to_wall / forward[axis]);
    }
  }
  return std::max(distance, 0.05 * diagonal_of(scene));
}

}  // namespace

void CameraControls::start_from(const Camera& camera, const Bounds& scene, std::optional<glm::vec3> target) {
  camera_ = camera;
  scene_ = scene;
  taken_over_ = false;
  const glm::dmat4 pose = camera.world_from_view;
  distance_ = target ? glm::distance(glm::dvec3(*target), glm::dvec3(pose[3]))
                     : distance_ahead(scene, pose[3], -glm::normalize(glm::dvec3(pose[2])));
}

void CameraControls::follow(const Camera& camera) {
  if (!taken_over_) camera_ = camera;
}

void CameraControls::pointer_down(int pointer, glm::dvec2 at, bool pans) {
  pointers_[pointer] = {at, pans, false};
  for (auto& [id, each] : pointers_) each.dragged |= pointers_.size() > 1;
}

void CameraControls::pointer_move(int pointer, glm::dvec2 at) {
  const auto found = pointers_.find(pointer);
  if (found == pointers_.end()) return;
  Pointer& moved = found->second;
  const glm::dvec2 step = at - moved.at;
  if (glm::length(step) <= (moved.dragged ? 0 : drag_threshold)) return;
  moved.dragged = true;
  take_over();
  if (pointers_.size() == 2) {
    const glm::dvec2 other = (found == pointers_.begin() ? pointers_.rbegin()->second : pointers_.begin()->second).at;
    const auto spread = [&](glm::dvec2 finger) { return std::max(glm::distance(finger, other), drag_threshold); };
    pan(step / 2.0);
    zoom(spread(moved.at) / spread(at));
  } else if (moved.pans || pointers_.size() > 2) {
    pan(step / static_cast<double>(pointers_.size()));
  } else {
    // In both modes the scene appears to follow the pointer.
    turn(navigation == Navigation::orbit ? step * orbit_radians_per_height
                                         : -2.0 * step * std::atan(0.5 * view_height() / distance_));
  }
  moved.at = at;
  place();
}

std::optional<glm::dvec2> CameraControls::pointer_up(int pointer) {
  const auto lifted = pointers_.extract(pointer);
  if (!lifted || lifted.mapped().dragged || lifted.mapped().pans) return {};
  return lifted.mapped().at;
}

void CameraControls::wheel(double notches) {
  take_over();
  zoom(std::pow(zoom_per_notch, std::clamp(notches, -10.0, 10.0)));
  place();
}

bool CameraControls::key(std::string_view code, bool down) {
  if (std::ranges::find(key_effects, code, &KeyEffect::code) == key_effects.end()) return false;
  if (down) {
    held_.emplace(code);
    pressed_.emplace(code);
  } else {
    held_.erase(std::string(code));
  }
  return true;
}

void CameraControls::release_all() {
  pointers_.clear();
  held_.clear();
  pressed_.clear();
}

void CameraControls::advance(double seconds) {
  if (seconds <= 0) return;
  KeyEffect sum;
  for (const KeyEffect& effect : key_effects) {
    if (!held_.contains(effect.code) && !pressed_.contains(effect.code)) continue;
    sum = {{}, sum.move_view + effect.move_view, sum.turn + effect.turn, sum.notches + effect.notches};
  }
  pressed_.clear();
  if (sum.move_view == glm::vec3(0) && sum.turn == glm::vec2(0) && sum.notches == 0) return;
  take_over();
  const double pace =
      seconds * speed * (held_.contains("ShiftLeft") || held_.contains("ShiftRight") ? shift_speed_factor : 1);
  const glm::dvec3 move = glm::dvec3(sum.move_view) * pace * distances_per_second * distance_;
  eye_ += axes() * glm::dvec3(move.x, 0, move.z) + glm::dvec3(0, move.y, 0);
  // An orbiting camera moves in the arrow's direction, so it turns in the opposite one.
  turn(glm::dvec2(sum.turn) * seconds * (navigation == Navigation::orbit ? -radians_per_second : radians_per_second));
  zoom(std::pow(zoom_per_notch, sum.notches * seconds));
  place();
}

void CameraControls::take_over() {
  if (std::exchange(taken_over_, true)) return;
  const glm::dmat4 pose = camera_.world_from_view;
  const glm::dvec3 back = glm::normalize(glm::dvec3(pose[2]));
  eye_ = pose[3];
  pitch_ = std::asin(std::clamp(-back.y, -1.0, 1.0));
  // When looking straight up or down, the heading must come from the camera's up vector.
  const glm::dvec3 behind = std::abs(back.y) < 0.9999 ? back : -back.y * glm::dvec3(pose[1]);
  yaw_ = std::atan2(behind.x, behind.z);
}

void CameraControls::turn(glm::dvec2 radians) {
  const glm::dvec3 back_before = axes()[2];
  yaw_ -= radians.x;
  pitch_ = std::clamp(pitch_ - radians.y, -steepest_pitch, steepest_pitch);
  if (navigation == Navigation::orbit) eye_ += distance_ * (axes()[2] - back_before);
}

void CameraControls::pan(glm::dvec2 heights) { eye_ += axes() * glm::dvec3(-heights.x, heights.y, 0) * view_height(); }

void CameraControls::zoom(double factor) {
  const double size = diagonal_of(scene_);
  const auto limited = [&](double length) {
    return std::clamp(length * factor, std::min(length, 1e-4 * size), std::max(length, 1e3 * size));
  };
  if (auto* box = std::get_if<Orthographic>(&camera_.projection)) {
    const auto scale = static_cast<float>(limited(box->half_height) / box->half_height);
    box->half_width *= scale;
    box->half_height *= scale;
  } else if (navigation == Navigation::fly) {
    eye_ += axes()[2] * distance_ * std::log(factor) * (0.5 * speed);
  } else {
    const double closer = limited(distance_);
    eye_ += axes()[2] * (closer - std::exchange(distance_, closer));
  }
}

void CameraControls::place() {
  camera_.world_from_view = glm::dmat4(axes());
  camera_.world_from_view[3] = glm::vec4(eye_, 1);
  // The camera's original clip planes could cut off the scene from its new position.
  if (auto* lens = std::get_if<Perspective>(&camera_.projection)) {
    lens->near_plane = std::min(lens->near_plane, static_cast<float>(0.01 * distance_));
    lens->far_plane = Perspective{}.far_plane;
  } else if (auto* box = std::get_if<Orthographic>(&camera_.projection); box && !scene_.empty()) {
    const double far_side = glm::distance(eye_, glm::dvec3(scene_.center())) + diagonal_of(scene_);
    box->far_plane = std::max(box->far_plane, static_cast<float>(far_side));
  }
}

glm::dmat3 CameraControls::axes() const {
  return glm::rotate(glm::rotate(glm::dmat4(1), yaw_, {0, 1, 0}), pitch_, {1, 0, 0});
}

double CameraControls::view_height() const {
  if (const auto* box = std::get_if<Orthographic>(&camera_.projection)) return 2 * box->half_height;
  return 2 * distance_ * std::tan(0.5 * std::get<Perspective>(camera_.projection).vertical_fov);
}

}  // namespace farol::frontend
