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

/// A camera that follows another until the user takes it over. Positions of pointers are in heights of the picture,
/// from its top left corner. A mouse is one pointer, and each finger another.
class CameraControls {
 public:
  Navigation navigation = Navigation::orbit;
  float speed = 1;  ///< Multiplies that of the keys.

  /// Gives the camera back. `target`, if any, is what it looks at.
  void start_from(const Camera& camera, const Bounds& scene, std::optional<glm::vec3> target = {});
  /// Tells where the followed camera is now.
  void follow(const Camera& camera);

  /// With `pans`, dragging slides the camera and does not turn it.
  void pointer_down(int pointer, glm::dvec2 at, bool pans);
  void pointer_move(int pointer, glm::dvec2 at);
  /// Returns where it was, if it was pressed and let go alone and without moving.
  std::optional<glm::dvec2> pointer_up(int pointer);
  /// In notches; away from the user is positive, and goes in.
  void wheel(double notches);
  /// Keys have the names of the web's `KeyboardEvent.code`. Returns whether it is one that moves the camera.
  bool key(std::string_view code, bool down);
  /// For when the window loses its focus, and would not hear of it.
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
  double distance_ = 1;  ///< To the point that it orbits, which also sets the pace of each move.
  std::map<int, Pointer> pointers_;
  std::set<std::string, std::less<>> held_;
  /// Since the last `advance`, so that a tap between two slow frames still counts.
  std::set<std::string, std::less<>> pressed_;
};

}  // namespace farol::frontend
