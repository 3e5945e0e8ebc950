#pragma once
// What a user can set while looking, and its description, from which each front end builds its panel.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "frontend/camera_controls.hpp"
#include "frontend/subject.hpp"

namespace farol::frontend {

struct Settings {
  // These stay when another scene is opened.
  Culling strategy = Culling::clustered;
  bool msaa = true;
  bool prepass = true;
  std::uint32_t added_lights = 0;
  bool moving = false;
  Show show = Show::shaded;
  ToneMapper tone_mapper = ToneMapper::neutral;
  Background background = Background::black;
  float speed = 1;

  // Each scene brings these.
  bool shadows = false;
  bool auto_exposure = true;
  float exposure = 1;
  float bloom = 0;
  Navigation navigation = Navigation::orbit;
  std::uint32_t camera = 0;     ///< Among `camera_names`.
  std::uint32_t animation = 0;  ///< Among `animation_names`.
  bool playing = true;

  bool operator==(const Settings&) const = default;
};

/// The first view, the scene's cameras, and a view of all of it.
std::vector<std::string> camera_names(const Subject& subject);
/// Those that play by default, none, and then each one.
std::vector<std::string> animation_names(const Subject& subject);

/// One row of a panel. Each has a few stops, and stands at one of them.
struct Control {
  enum class Kind : std::uint8_t { toggle, menu, slider };

  std::string key;
  std::string group;  ///< The heading that it and its neighbours go under.
  std::string label;
  std::string help;
  Kind kind = Kind::toggle;
  std::uint32_t stop = 0;  ///< For a toggle, 1 is on.
  std::uint32_t stop_count = 2;
  std::vector<std::string> names;  ///< Of a menu's stops.
  std::string text;                ///< A slider's value, which may lie between its stops.
  std::string note;                ///< A line to show under it, if any.
  bool enabled = true;
  std::function<void(Settings&, std::uint32_t stop)> set;
};

/// Only those that apply to the subject.
std::vector<Control> describe(const Settings& settings, const Subject& subject);

/// With commas between the thousands.
std::string grouped(std::uint64_t count);

}  // namespace farol::frontend
