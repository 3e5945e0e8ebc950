#pragma once
// Validation of single values, so that every refused number gets a message of the same form.

#include <cmath>
#include <format>
#include <glm/glm.hpp>
#include <initializer_list>
#include <limits>
#include <string_view>

#include "farol/result.hpp"

namespace farol {

inline constexpr float largest_float = std::numeric_limits<float>::max();

/// Refuses a value outside `low` to `high`, and NaN.
inline Status check_range(std::string_view name, float value, float low, float high = largest_float) {
  if (value >= low && value <= high) return {};
  if (!std::isfinite(value)) return Error{std::format("{} {} is not a finite number", name, value)};
  if (value < low) return Error{std::format("{} {} is below the limit of {}", name, value, low)};
  return Error{std::format("{} {} is past the limit of {}", name, value, high)};
}

template <glm::length_t N>
Status check_range(std::string_view name, const glm::vec<N, float>& value, float low, float high = largest_float) {
  for (glm::length_t i = 0; i < N; ++i) {
    if (Status valid = check_range(name, value[i], low, high); !valid) return valid;
  }
  return {};
}

template <class T>
Status check_finite(std::string_view name, const T& value) {
  return check_range(name, value, -largest_float);
}

inline Status check_finite(std::string_view name, const glm::mat4& matrix) {
  for (glm::length_t column = 0; column < 4; ++column) {
    if (Status valid = check_finite(name, matrix[column]); !valid) return valid;
  }
  return {};
}

inline Status first_error(std::initializer_list<Status> statuses) {
  for (const Status& status : statuses) {
    if (!status) return status;
  }
  return {};
}

}  // namespace farol
