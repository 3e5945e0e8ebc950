#pragma once
// The kinds of value that a setting can have. Each function takes a pointer to a member of `Settings`, or of one of the
// structs of options within it.

#include <cmath>
#include <type_traits>

#include "frontend/parse.hpp"
#include "frontend/settings.hpp"

namespace farol::frontend::values {

/// The struct of type `Part` within `settings`.
template <class Part>
auto& part_of(auto& settings) {
  if constexpr (std::is_same_v<Part, DrawOptions>) {
    return settings.draw;
  } else if constexpr (std::is_same_v<Part, RendererOptions>) {
    return settings.renderer;
  } else if constexpr (std::is_same_v<Part, CullingOptions>) {
    return settings.renderer.culling;
  } else if constexpr (std::is_same_v<Part, ScatterOptions>) {
    return settings.scatter;
  } else {
    return settings;
  }
}

/// Any value, given functions from text to `T` and back.
template <class T, class Part>
SettingValue custom(T Part::* member, std::string_view syntax, const auto& parse, const auto& format) {
  return {
      .syntax = std::string(syntax),
      .parse = [=](Settings& into, std::string_view text) { part_of<Part>(into).*member = parse(text); },
      .format = [=](const Settings& from) { return std::string(format(part_of<Part>(from).*member)); },
      .copy = [=](const Settings& from, Settings& into) { part_of<Part>(into).*member = part_of<Part>(from).*member; }};
}

/// One of a few named values. Two values can be shown as a `Widget::toggle`, for which the first is "off".
template <class T, class Part>
SettingValue choice(T Part::* member, const Choices<T>& choices, Widget widget = Widget::menu) {
  SettingValue value = custom(
      member, syntax_of(choices), [choices](std::string_view text) { return parse_choice(text, choices); },
      [choices](T chosen) { return name_in(choices, chosen); });
  value.widget = widget;
  for (const auto& named : choices) value.stops.emplace_back(named.first);
  return value;
}

template <class Part>
SettingValue on_or_off(bool Part::* member) {
  SettingValue value = choice(member, {{"on", true}, {"off", false}}, Widget::toggle);
  value.stops = {"off", "on"};
  return value;
}

/// Like `on_or_off`, but its name alone turns it on.
template <class Part>
SettingValue flag(bool Part::* member) {
  SettingValue value = on_or_off(member);
  value.syntax.clear();
  return value;
}

/// A logarithmic slider, with six round numbers in each decade. It starts at 0 if the setting allows that.
struct Slider {
  int lowest_power = 0;
  int highest_power = 0;
};

template <class T>
SettingValue with_slider(SettingValue value, Slider slider, T low) {
  value.widget = Widget::slider;
  const auto add = [&](double stop) {
    if (std::is_floating_point_v<T> || stop == std::floor(stop))
      value.stops.push_back(std::format("{}", static_cast<T>(stop)));
  };
  if (low == 0) add(0);
  for (int power = slider.lowest_power; power < slider.highest_power; ++power) {
    for (const double digits : {1.0, 1.5, 2.0, 3.0, 5.0, 7.0}) add(digits * std::pow(10.0, power));
  }
  add(std::pow(10.0, slider.highest_power));
  return value;
}

/// A number from `low` to `high`. `unit` stands for it in the help.
template <class T, class Part>
SettingValue number(T Part::* member, const char* unit, std::type_identity_t<T> low, std::type_identity_t<T> high,
                    Slider slider = {}) {
  const auto parse = [=](std::string_view text) { return parse_number(text, low, high); };
  return with_slider(custom(member, unit, parse, [](T value) { return std::format("{}", value); }), slider, low);
}

/// The same, or "auto" to leave the choice to farol.
template <class T, class Part>
SettingValue number_or_auto(std::optional<T> Part::* member, const char* unit, std::type_identity_t<T> low,
                            std::type_identity_t<T> high, Slider slider = {}) {
  const auto parse = [=](std::string_view text) {
    return text == "auto" ? std::nullopt : std::optional(parse_number(text, low, high));
  };
  const auto format = [](std::optional<T> value) { return value ? std::format("{}", *value) : "auto"; };
  return with_slider(custom(member, std::format("auto|{}", unit), parse, format), slider, low);
}

}  // namespace farol::frontend::values
