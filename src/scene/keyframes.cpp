#include "scene/keyframes.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <glm/gtc/quaternion.hpp>
#include <limits>

namespace farol {
namespace {

glm::dquat quaternion_of(std::span<const float> xyzw) {
  return glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

}  // namespace

void sample(const Keyframes& keyframes, float seconds, std::span<double> value) {
  const std::vector<float>& times = *keyframes.seconds;
  const bool cubic = keyframes.interpolation == Interpolation::cubic_spline;
  const auto row = [&](std::size_t index) {
    return std::span(*keyframes.values).subspan(index * value.size(), value.size());
  };
  const auto value_of = [&](std::size_t key) { return row(cubic ? 3 * key + 1 : key); };

  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
  const std::size_t last = next == 0 ? 0 : next - 1;
  if (next == 0 || next == times.size() || keyframes.interpolation == Interpolation::step) {
    std::ranges::copy(value_of(last), value.begin());
    return;
  }

  const double interval = static_cast<double>(times[next]) - times[last];
  const double t = (static_cast<double>(seconds) - times[last]) / interval;
  const std::span from = value_of(last);
  const std::span to = value_of(next);
  if (keyframes.quaternions && !cubic) {
    const glm::quat turned(glm::slerp(quaternion_of(from), quaternion_of(to), t));
    std::ranges::copy(std::initializer_list<float>{turned.x, turned.y, turned.z, turned.w}, value.begin());
    return;
  }
  for (std::size_t i = 0; i < value.size(); ++i) {
    double mixed = std::lerp(static_cast<double>(from[i]), static_cast<double>(to[i]), cubic ? t * t * (3 - 2 * t) : t);
    if (cubic) mixed += interval * t * (1 - t) * ((1 - t) * row(3 * last + 2)[i] - t * row(3 * next)[i]);
    constexpr double largest = std::numeric_limits<float>::max();
    value[i] = std::clamp(mixed, -largest, largest);
  }
}

}  // namespace farol
