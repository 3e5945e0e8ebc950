#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "farol/camera.hpp"

namespace farol::frontend {

enum class Navigation : std::uint8_t {
  orbit,  ///< Turns about a point ahead.
  fly,    ///< Turns about the eye.
};

/// A camera that follows one of the scene's until the user moves it. A pointer's position is measured from the
/// picture's top left corner, in units of its height. A mouse is one pointer, and each finger is another.
class CameraControls {
 public:
  Navigation navigation = Navigation::orbit;
  float speed = 1;  ///< Multiplies the speed at which the keys move the camera.

  /// Discards the user's moves and follows `camera` again. `target`, if given, is the point that it looks at.
  void start_from(const Camera& camera, const Bounds& scene, std::optional<glm::vec3> target = {});
  /// Updates the followed camera, which may be animated.
  void follow(const Camera& camera);

  /// With `pans`, dragging slides the camera and does not turn it.
  void pointer_down(int pointer, glm::dvec2 at, bool pans);
  void pointer_move(int pointer, glm::dvec2 at);
  /// Returns the pointer's position if this was a click: pressed and released alone, without moving.
  std::optional<glm::dvec2> pointer_up(int pointer);
  /// A positive count, which is a turn away from the user, zooms in.
  void wheel(double notches);
  /// Keys have the names of the web's `KeyboardEvent.code`. Returns whether it is one that moves the camera.
  bool key(std::string_view code, bool down);
  /// Releases all keys and pointers. Call it when the window loses focus, since it gets no release events after that.
  void release_all();

  /// Moves by the keys that are held.
  void advance(double seconds);

  [[nodiscard]] const Camera& camera() const { return camera_; }

 private:
  struct Pointer {
    glm::dvec2 at;
    bool pans;
    bool dragged;
  };

  void take_over();
  void turn(glm::dvec2 radians);
  void pan(glm::dvec2 heights);
  void zoom(double factor);
  void place();
  [[nodiscard]] glm::dmat3 axes() const;
  [[nodiscard]] double view_height() const;

  Camera camera_;
  Bounds scene_;
  bool taken_over_ = false;
  glm::dvec3 eye_{0};
  double yaw_ = 0;
  double pitch_ = 0;
  double distance_ = 1;  ///< To the orbit's centre. It also scales the speed of every move.
  std::map<int, Pointer> pointers_;
  std::set<std::string, std::less<>> held_;
  /// The keys pressed since the last `advance`, so that a tap between two slow frames still counts.
  std::set<std::string, std::less<>> pressed_;
};

}  // namespace farol::frontend
