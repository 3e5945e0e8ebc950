#pragma once
// The rows of the settings panel, as data. The viewer draws them with Dear ImGui, and the site with HTML forms.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "frontend/camera_controls.hpp"
#include "frontend/subject.hpp"

namespace farol::frontend {

/// The shared settings, and those that exist only in an interactive viewer.
struct ViewerSettings : Settings {
  float speed = 1;

  // These are reset when another scene is opened.
  Navigation navigation = Navigation::orbit;
  std::uint32_t camera = 0;     ///< An index into `camera_names`.
  std::uint32_t animation = 0;  ///< An index into `animation_names`.
  bool playing = true;
  /// The exposure that the picture last had. Manual exposure starts from it, so that the picture does not jump.
  float last_exposure = 1;
};

/// The initial view, then each of the scene's cameras, then a view of the whole scene.
std::vector<std::string> camera_names(const Subject& subject);
/// "default", "none", and then each of the scene's animations.
std::vector<std::string> animation_names(const Subject& subject);

/// One row of a panel. Every widget has a fixed number of positions, called stops, and is set by the index of one.
struct Control {
  std::string key;
  std::string group;  ///< The heading above it and its neighbours.
  std::string label;
  std::string help;
  Widget kind = Widget::toggle;
  std::uint32_t stop = 0;  ///< For a toggle, 1 is on.
  std::uint32_t stop_count = 2;
  std::vector<std::string> names;  ///< The entries of a menu.
  std::string text;                ///< The value of a slider, which may lie between two stops.
  bool enabled = true;
  std::function<void(ViewerSettings&, std::uint32_t stop)> set;
};

/// The rows that apply to the subject, in order.
std::vector<Control> make_controls(const ViewerSettings& settings, const Subject& subject);

/// Formats a count with commas between the thousands.
std::string grouped(std::uint64_t count);

}  // namespace farol::frontend
