#include "frontend/parse.hpp"

#include <cctype>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <ranges>

namespace farol::frontend {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(text, separator)) parts.emplace_back(part.begin(), part.end());
  return parts;
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

template <class T>
std::optional<T> to_number(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  const std::string digits(text.substr(first, text.find_last_not_of(spaces) + 1 - first));
  const char* const last = digits.data() + digits.size();
  T value{};
  if constexpr (std::is_integral_v<T>) {
    const auto [end, error] = std::from_chars(digits.data(), last, value);
    if (error != std::errc() || end != last) return {};
  } else {
    // Emscripten's libc++ has no `from_chars` for floating point.
    char* end = nullptr;
    value = std::is_same_v<T, float> ? std::strtof(digits.c_str(), &end) : std::strtod(digits.c_str(), &end);
    if (end != last) return {};
  }
  return value;
}

template std::optional<float> to_number(std::string_view);
template std::optional<double> to_number(std::string_view);
template std::optional<std::uint32_t> to_number(std::string_view);
template std::optional<std::uint64_t> to_number(std::string_view);

}  // namespace farol::frontend
