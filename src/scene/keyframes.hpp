#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace farol {

enum class Interpolation : std::uint8_t { step, linear, cubic_spline };

/// A curve through keys, as in appendix C of glTF 2.0. Curves may share their arrays.
struct Keyframes {
  std::shared_ptr<const std::vector<float>> seconds;  ///< At least one, and never falling.
  /// The numbers of each key. A cubic spline's key is its slope before, its value and its slope after.
  std::shared_ptr<const std::vector<float>> values;
  Interpolation interpolation = Interpolation::linear;
  bool quaternions = false;
};

/// Writes the curve's value, which must have as many numbers as `value`. Outside the keys it is the nearest one's.
/// Quaternions may come out at any length.
void sample(const Keyframes& keyframes, float seconds, std::span<float> value);

}  // namespace farol
