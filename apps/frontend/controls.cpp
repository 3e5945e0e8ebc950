#include "frontend/controls.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "frontend/setting_values.hpp"

namespace farol::frontend {
namespace {

std::string name_or_number(std::string_view noun, std::size_t index, const std::string& name) {
  return name.empty() ? std::format("{} {}", noun, index) : name;
}

/// Gives a slider its stops, and puts it at the one nearest to `value`.
void place_slider(Control& slider, const std::vector<std::string>& stops, double value) {
  const auto distance = [&](const std::string& stop) { return std::abs(*to_number<double>(stop) - value); };
  slider.stop = static_cast<std::uint32_t>(std::ranges::min_element(stops, {}, distance) - stops.begin());
  slider.stop_count = static_cast<std::uint32_t>(stops.size());
  slider.text = value >= 1000 ? grouped(static_cast<std::uint64_t>(value)) : std::format("{:.3g}", value);
}

/// The row of a setting in the table. A slider that is set to "auto" is disabled, and stands at `automatic_value`.
Control control_of(const Setting& setting, const Settings& settings, double automatic_value) {
  const SettingValue& value = setting.value;
  Control control{.key = std::string(setting.name),
                  .group = std::string(setting.group),
                  .label = std::string(setting.label),
                  .help = std::string(setting.help),
                  .kind = value.widget,
                  .set = [&value](Settings& into, std::uint32_t stop) { value.parse(into, value.stops[stop]); }};
  const std::string current = value.format(settings);
  if (value.widget == Widget::slider) {
    const std::optional<double> number = to_number<double>(current);
    place_slider(control, value.stops, number.value_or(automatic_value));
    control.enabled = number.has_value();
    return control;
  }
  control.stop = static_cast<std::uint32_t>(std::ranges::find(value.stops, current) - value.stops.begin());
  control.stop_count = static_cast<std::uint32_t>(value.stops.size());
  if (value.widget == Widget::menu) control.names = value.stops;
  return control;
}

Control auto_exposure_control(const Settings& settings, std::string_view group) {
  return {.key = "auto-exposure",
          .group = std::string(group),
          .label = "Auto exposure",
          .help = "Each frame measures its own exposure",
          .stop = !settings.draw.exposure,
          .set = [](ViewerSettings& into, std::uint32_t on) {
            into.draw.exposure = on != 0 ? std::nullopt : std::optional(into.last_exposure);
          }};
}

void add_table_controls(std::vector<Control>& controls, const ViewerSettings& settings, const Subject& subject) {
  for (const Setting& setting : all_settings()) {
    if (setting.label.empty()) continue;
    Control control = control_of(setting, settings, settings.last_exposure);
    if (setting.name == "exposure") controls.push_back(auto_exposure_control(settings, setting.group));
    if (setting.name == "background") {
      if (!subject.scene.environment && settings.draw.ambient_nits == 0) continue;
      // "transparent", the last entry, shows only in screenshots, so it is offered only to a user who asked for it.
      if (subject.request.draw.background != Background::transparent) control.names.resize(--control.stop_count);
    }
    controls.push_back(std::move(control));
  }
}

/// Completes `menu` for a member whose values count from 0, in the order of `names`.
template <class T>
Control menu_of(Control menu, const ViewerSettings& settings, T ViewerSettings::* member,
                std::vector<std::string> names) {
  menu.kind = Widget::menu;
  menu.stop = static_cast<std::uint32_t>(settings.*member);
  menu.stop_count = static_cast<std::uint32_t>(names.size());
  menu.names = std::move(names);
  menu.set = [member](ViewerSettings& into, std::uint32_t stop) { into.*member = static_cast<T>(stop); };
  return menu;
}

void add_camera_controls(std::vector<Control>& controls, const ViewerSettings& settings, const Subject& subject) {
  controls.push_back(menu_of({"camera", "Camera", "Camera", "Where to look from"}, settings, &ViewerSettings::camera,
                             camera_names(subject)));
  controls.push_back(
      menu_of({"navigation", "Camera", "Controls", "Whether the camera turns about a point ahead, or about itself"},
              settings, &ViewerSettings::navigation, {"orbit", "fly"}));

  static const std::vector<std::string> speeds = values::with_slider({}, {-2, 1}, 0.01F).stops;
  Control speed{"speed", "Camera", "Speed", "How fast the keys move the camera", Widget::slider};
  place_slider(speed, speeds, settings.speed);
  speed.set = [](ViewerSettings& into, std::uint32_t stop) { into.speed = *to_number<float>(speeds[stop]); };
  controls.push_back(std::move(speed));
}

void add_time_controls(std::vector<Control>& controls, const ViewerSettings& settings, const Subject& subject) {
  const bool animated = !subject.scene.animations.list().empty();
  if (animated) {
    controls.push_back(menu_of({"animation", "Time", "Animation", "Which of the file's animations plays"}, settings,
                               &ViewerSettings::animation, animation_names(subject)));
  }
  if (animated || settings.moving || subject.request.turntable_seconds) {
    controls.push_back({.key = "playing",
                        .group = "Time",
                        .label = "Play",
                        .help = "Whether time runs",
                        .stop = settings.playing,
                        .set = [](ViewerSettings& into, std::uint32_t on) { into.playing = on != 0; }});
  }
}

}  // namespace

std::vector<std::string> camera_names(const Subject& subject) {
  std::vector<std::string> names{"first view"};
  for (const Camera& camera : subject.scene.cameras) {
    names.push_back(name_or_number("camera", names.size() - 1, camera.name.empty() ? camera.node_name : camera.name));
  }
  names.emplace_back("whole scene");
  return names;
}

std::vector<std::string> animation_names(const Subject& subject) {
  std::vector<std::string> names{"default", "none"};
  for (const Animation& animation : subject.scene.animations.list()) {
    names.push_back(name_or_number("animation", names.size() - 2, animation.name));
  }
  return names;
}

std::vector<Control> make_controls(const ViewerSettings& settings, const Subject& subject) {
  std::vector<Control> controls;
  add_table_controls(controls, settings, subject);
  add_camera_controls(controls, settings, subject);
  add_time_controls(controls, settings, subject);
  return controls;
}

std::string grouped(std::uint64_t count) {
  return count < 1000 ? std::to_string(count) : std::format("{},{:03}", grouped(count / 1000), count % 1000);
}

}  // namespace farol::frontend
