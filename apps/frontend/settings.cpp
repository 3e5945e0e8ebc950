#include "frontend/settings.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "frontend/names.hpp"

namespace farol::frontend {
namespace {

/// A logarithmic scale of round numbers, six to a decade.
std::vector<double> round_numbers(int lowest_power, int highest_power) {
  std::vector<double> numbers;
  for (int power = lowest_power; power < highest_power; ++power) {
    for (const double digits : {1.0, 1.5, 2.0, 3.0, 5.0, 7.0}) numbers.push_back(digits * std::pow(10.0, power));
  }
  numbers.push_back(std::pow(10.0, highest_power));
  return numbers;
}

std::vector<double> from_zero(std::vector<double> numbers) {
  numbers.insert(numbers.begin(), 0);
  return numbers;
}

std::vector<double> light_counts() {
  std::vector<double> counts = from_zero(round_numbers(0, 6));
  std::erase(counts, 1.5);
  return counts;
}

std::string name_or_number(std::string_view noun, std::size_t index, const std::string& name) {
  return name.empty() ? std::format("{} {}", noun, index) : name;
}

class Panel {
 public:
  explicit Panel(const Settings& settings) : settings_(settings) {}

  std::vector<Control> controls;
  std::string group;

  void toggle(const char* key, const char* label, bool Settings::* member, const char* help) {
    add({.stop = settings_.*member, .set = [member](Settings& into, std::uint32_t stop) { into.*member = stop != 0; }},
        key, label, help);
  }

  template <class T>
  void menu(const char* key, const char* label, T Settings::* member, const Choices<T>& choices, const char* help) {
    Control control{.kind = Control::Kind::menu, .stop_count = static_cast<std::uint32_t>(choices.size())};
    std::vector<T> values;
    for (const auto& [name, value] : choices) {
      if (value == settings_.*member) control.stop = static_cast<std::uint32_t>(values.size());
      control.names.emplace_back(name);
      values.push_back(value);
    }
    control.set = [member, values](Settings& into, std::uint32_t stop) { into.*member = values[stop]; };
    add(std::move(control), key, label, help);
  }

  void numbered_menu(const char* key, const char* label, std::uint32_t Settings::* member,
                     const std::vector<std::string>& names, const char* help) {
    Choices<std::uint32_t> choices;
    for (const std::string& name : names) choices.emplace_back(name, choices.size());
    menu(key, label, member, choices, help);
  }

  template <class T>
  Control& slider(const char* key, const char* label, T Settings::* member, const std::vector<double>& stops,
                  const std::string& text, const char* help) {
    const auto nearest =
        std::ranges::min_element(stops, {}, [&](double stop) { return std::abs(stop - settings_.*member); });
    return add(
        {.kind = Control::Kind::slider,
         .stop = static_cast<std::uint32_t>(nearest - stops.begin()),
         .stop_count = static_cast<std::uint32_t>(stops.size()),
         .text = text,
         .set = [member, stops](Settings& into, std::uint32_t stop) { into.*member = static_cast<T>(stops[stop]); }},
        key, label, help);
  }

 private:
  Control& add(Control control, const char* key, const char* label, const char* help) {
    control.key = key;
    control.group = group;
    control.label = label;
    control.help = help;
    return controls.emplace_back(std::move(control));
  }

  const Settings& settings_;
};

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

std::vector<Control> describe(const Settings& settings, const Subject& subject) {
  Panel panel(settings);
  panel.group = "Lights";
  panel.slider("lights", "Added lights", &Settings::added_lights, light_counts(), grouped(settings.added_lights),
               "Coloured lights scattered through the scene, besides its own");
  panel.toggle("moving", "Motion", &Settings::moving, "Every light sways, so that each frame assigns them anew");
  panel.toggle("shadows", "Shadows", &Settings::shadows, "Whether lights cast shadows");
  if (settings.moving && settings.shadows) panel.controls.back().note = "Slow while the lights move";

  panel.group = "Frame";
  panel.menu("culling", "Strategy", &Settings::strategy, strategies(),
             "How lights are found for a pixel. It changes the time and never the picture");
  panel.toggle("msaa", "MSAA", &Settings::msaa, "Four samples a pixel");
  panel.toggle("prepass", "Prepass", &Settings::prepass, "Draws depth first, so that lists fit what is visible");

  panel.group = "Picture";
  panel.menu("show", "View", &Settings::show, views(), "The picture, or a diagnostic view");
  panel.toggle("auto-exposure", "Auto exposure", &Settings::auto_exposure, "Each frame measures its own");
  panel
      .slider("exposure", "Exposure", &Settings::exposure, round_numbers(-6, 4),
              std::format("{:.3g}", settings.exposure), "Luminance in cd/m² times this goes into the tone mapper")
      .enabled = !settings.auto_exposure;
  panel.slider("bloom", "Bloom", &Settings::bloom, from_zero(round_numbers(-2, 0)),
               std::format("{:.3g}", settings.bloom), "The share of light that is scattered as glare");
  panel.menu("tonemap", "Tone mapper", &Settings::tone_mapper, tone_mappers(), "How bright colours are shown");
  if (subject.scene.environment || subject.options.ambient_nits > 0) {
    Choices<Background> choices = backgrounds();
    // A screen has nothing behind it, so that is only for the screenshots of someone who asked.
    if (subject.request.background != Background::transparent) choices.pop_back();
    panel.menu("background", "Background", &Settings::background, choices, "What is seen where no surface is");
  }

  panel.group = "Camera";
  panel.numbered_menu("camera", "Camera", &Settings::camera, camera_names(subject), "Where to look from");
  panel.menu("navigation", "Controls", &Settings::navigation, {{"orbit", Navigation::orbit}, {"fly", Navigation::fly}},
             "Whether the camera turns about a point ahead, or about itself");
  panel.slider("speed", "Speed", &Settings::speed, round_numbers(-2, 1), std::format("{:.3g}", settings.speed),
               "How fast the keys move the camera");

  panel.group = "Time";
  const bool animated = !subject.scene.animations.list().empty();
  if (animated)
    panel.numbered_menu("animation", "Animation", &Settings::animation, animation_names(subject), "The file's");
  if (animated || settings.moving || subject.request.turntable_seconds) {
    panel.toggle("playing", "Play", &Settings::playing, "Whether time runs");
  }
  return std::move(panel.controls);
}

std::string grouped(std::uint64_t count) {
  return count < 1000 ? std::to_string(count) : std::format("{},{:03}", grouped(count / 1000), count % 1000);
}

}  // namespace farol::frontend
