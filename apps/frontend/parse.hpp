#pragma once
// Parsers for the values of options. They throw `BadValue`.

#include <algorithm>
#include <format>
#include <glm/glm.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace farol::frontend {

/// Says what is wrong with a value. The caller adds the name of the option.
struct BadValue : std::runtime_error {
  using runtime_error::runtime_error;
};

/// The name of each value that an option can take.
template <class T>
using Choices = std::vector<std::pair<std::string_view, T>>;

/// The names, as in "on|off".
template <class T>
std::string syntax_of(const Choices<T>& choices) {
  std::string list;
  for (const auto& [name, value] : choices) list += (list.empty() ? "" : "|") + std::string(name);
  return list;
}

/// Returns "" for a value that is none of the choices.
template <class T>
std::string_view name_in(const Choices<T>& choices, T value) {
  const auto found = std::ranges::find(choices, value, &Choices<T>::value_type::second);
  return found == choices.end() ? "" : found->first;
}

template <class T>
T parse_choice(std::string_view text, const Choices<T>& choices) {
  for (const auto& [name, value] : choices) {
    if (name == text) return value;
  }
  throw BadValue(std::format("\"{}\" is none of {}", text, syntax_of(choices)));
}

std::vector<std::string_view> split(std::string_view text, char separator);

std::string to_lower(std::string_view text);

/// Returns nothing unless the text is one number, with or without spaces around it. `T` is `float`, `double`,
/// `std::uint32_t` or `std::uint64_t`.
template <class T>
std::optional<T> to_number(std::string_view text);

template <class T>
T parse_number(std::string_view text, T low, T high) {
  const std::optional<T> value = to_number<T>(text);
  if (value && *value >= low && *value <= high) return *value;
  throw BadValue(std::format("\"{}\" is not a {} from {} to {}", text,
                             std::is_integral_v<T> ? "whole number" : "number", low, high));
}

/// Parses `N` numbers, as in "1920x1080" or "0,1.7,-2".
template <glm::length_t N, class T>
glm::vec<N, T> parse_numbers(std::string_view text, char separator, T low, T high) {
  const std::string lower = to_lower(text);
  const std::vector<std::string_view> parts = split(lower, separator);
  if (parts.size() != N)
    throw BadValue(std::format("\"{}\" is not {} numbers with \"{}\" between them", text, N, separator));
  glm::vec<N, T> values;
  for (glm::length_t i = 0; i < N; ++i) values[i] = parse_number(parts[i], low, high);
  return values;
}

}  // namespace farol::frontend
