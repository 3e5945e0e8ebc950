#include "cli/sequence/exposure.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace farol::cli {
namespace {

// The meter reads 64 by 64 pixels, so a larger picture would tell it little more.
constexpr double longest_side = 256;
constexpr int usual_moments = 16;
// For an animation that is dark at all of the usual ones.
constexpr int most_moments = 61;

glm::uvec2 metering_size(glm::uvec2 size) {
  const double scale = std::min(longest_side / std::max(size.x, size.y), 1.0);
  return glm::max(glm::uvec2(glm::round(glm::dvec2(size) * scale)), 1U);
}

/// Whether the last frame shows anything that the exposure acts on. If not, its exposure is only a guess.
bool depends_on_exposure(Offscreen& offscreen, const Subject& subject) {
  const std::vector<std::uint8_t> exposed = offscreen.read_texels();
  DrawOptions unexposed = subject.options;
  unexposed.exposure = 1e-20F;
  offscreen.draw(subject.camera, unexposed);
  // Unlit colours may round differently.
  return !std::ranges::equal(exposed, offscreen.read_texels(), [](int a, int b) { return std::abs(a - b) <= 2; });
}

/// The luminance that automatic exposure shows as white, at each of evenly spaced moments that is not dark.
std::vector<double> white_nits_over(Offscreen& offscreen, const Subject& subject, double seconds, int moments) {
  std::vector<double> white_nits;
  for (int moment = 1; moment <= moments; ++moment) {
    offscreen.seek(seconds * moment / moments);
    offscreen.draw(subject.camera, subject.options);
    const double exposure = offscreen.exposure();
    if (depends_on_exposure(offscreen, subject)) white_nits.push_back(1 / exposure);
  }
  return white_nits;
}

/// Treats moments as the meter treats pixels: it averages their square roots, and fades out those that are negligible.
double typical_of(const std::vector<double>& nits) {
  const double mean = std::accumulate(nits.begin(), nits.end(), 0.0) / static_cast<double>(nits.size());
  double root_sum = 0;
  double weight_sum = 0;
  for (const double value : nits) {
    const double weight = glm::smoothstep(mean / 16, mean / 4, value);
    root_sum += weight * std::sqrt(value);
    weight_sum += weight;
  }
  return std::pow(root_sum / weight_sum, 2);
}

}  // namespace

float meter_sequence(Offscreen& offscreen, const Subject& subject, const Arguments& arguments) {
  const double seconds =
      std::max(subject.scene.animations.seconds(subject.playback), arguments.turntable_seconds.value_or(0));
  if (seconds > 0) {
    offscreen.resize(metering_size(arguments.size));
    std::vector<double> white_nits = white_nits_over(offscreen, subject, seconds, usual_moments);
    if (white_nits.empty()) white_nits = white_nits_over(offscreen, subject, seconds, most_moments);
    offscreen.resize(arguments.size);
    if (!white_nits.empty()) return static_cast<float>(1 / typical_of(white_nits));
  }
  offscreen.seek(0);
  offscreen.draw(subject.camera, subject.options);
  return offscreen.exposure();
}

}  // namespace farol::cli
