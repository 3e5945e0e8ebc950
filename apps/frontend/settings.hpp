#pragma once
// The settings that all front ends share. Each is declared once, in the table in settings.cpp. The command line's
// options, both panels and the site's address parameters are made from that table.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "farol/renderer.hpp"
#include "farol/scene.hpp"

namespace farol::frontend {

/// The values of all settings. The defaults are the library's, unless they are given here.
struct Settings {
  RendererOptions renderer{.specialisation = Specialisation::blocking};
  DrawOptions draw;
  ScatterOptions scatter;
  bool moving = false;
};

enum class Widget : std::uint8_t { toggle, menu, slider };

/// How one member of `Settings` is read, written and shown. setting_values.hpp has a function for each kind of value.
struct SettingValue {
  std::string syntax;  ///< Such as "on|off" or "NITS". Empty for a flag, which takes no value on the command line.
  Widget widget = Widget::menu;
  std::vector<std::string> stops;  ///< The values that the widget offers, in order. A toggle's first is "off".
  std::function<void(Settings&, std::string_view)> parse;  ///< Throws `BadValue`.
  std::function<std::string(const Settings&)> format;      ///< The inverse of `parse`.
  std::function<void(const Settings& from, Settings& into)> copy;
};

/// A condition without which a setting has no effect.
struct Precondition {
  std::string_view description;  ///< Completes "it applies only ...".
  bool (*holds)(const Settings&) = nullptr;
};

struct Setting {
  std::string_view name;   ///< As in `--name=value` and `?name=value`.
  std::string_view group;  ///< Its heading in the help and in the panels.
  std::string_view label;  ///< Its label in the panels. Without one it has no row there.
  std::string_view help;
  SettingValue value;
  /// Whether a demo may bring its own default. Such a setting is reset when a viewer opens another scene.
  bool per_scene = false;
  Precondition applies;
};

/// In the order of the panels.
std::span<const Setting> all_settings();

/// Throws `std::out_of_range` if no setting has that name.
const Setting& setting_named(std::string_view name);

/// Whether every setting has the same value in both.
bool same_settings(const Settings& a, const Settings& b);

/// The strategy's name in `--culling`.
std::string name_of(Culling strategy);

}  // namespace farol::frontend
