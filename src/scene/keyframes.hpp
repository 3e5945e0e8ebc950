#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace farol {

enum class Interpolation : std::uint8_t { step, linear, cubic_spline };

/// A curve through keys, as in appendix C of glTF 2.0. Curves may share their arrays.
struct Keyframes {
  std::shared_ptr<const std::vector<float>> seconds;  ///< At least one, in ascending order.
  /// The numbers of each key. A cubic spline's key is its in-tangent, its value and its out-tangent.
  std::shared_ptr<const std::vector<float>> values;
  Interpolation interpolation = Interpolation::linear;
  bool quaternions = false;
};

/// Writes the curve's value at a time to `value`, whose size must be that of one key. Times outside the keys are
/// clamped. The result is in double precision, so that motion between two far-away keys is smooth. Quaternions are not
/// normalised.
void sample(const Keyframes& keyframes, float seconds, std::span<double> value);

}  // namespace farol
