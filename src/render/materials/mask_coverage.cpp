#include "render/materials/mask_coverage.hpp"

#include <algorithm>
#include <cmath>

namespace farol::render {
namespace {

constexpr float full_alpha = 255;

// With 16 regions this finds a coverage of 30% to within about 0.3%, and the counts fit a 16-bit histogram.
constexpr std::uint64_t most_samples_per_region = 1024;
constexpr std::uint64_t fewest_samples_per_region = 64;

// A level whose whole coverage is within this relative error keeps the material's cutoff.
constexpr float error_to_ignore = 0.02F;
// Up to the first of these errors in its worst region, a level has a single threshold. From the second, its range of
// thresholds is as wide as the image's range of alpha.
constexpr float error_to_start_dither = 0.05F;
constexpr float error_for_full_dither = 0.2F;

struct AlphaImage {
  glm::uvec2 size;
  std::vector<std::uint8_t> alphas;

  [[nodiscard]] std::uint8_t at(std::uint32_t x, std::uint32_t y) const { return alphas[std::size_t{y} * size.x + x]; }
};

AlphaImage alpha_of(const Image& image) {
  AlphaImage alpha{{image.width, image.height}, std::vector<std::uint8_t>(image.rgba.size() / 4)};
  for (std::size_t i = 0; i < alpha.alphas.size(); ++i) alpha.alphas[i] = image.rgba[4 * i + 3];
  return alpha;
}

AlphaImage next_level(const AlphaImage& larger) {
  AlphaImage smaller{glm::max(larger.size / 2U, 1U)};
  smaller.alphas.reserve(std::size_t{smaller.size.x} * smaller.size.y);
  // The last texel of an odd row or column joins its neighbours.
  const auto end_of = [&](std::uint32_t index, glm::length_t axis) {
    return index + 1 == smaller.size[axis] ? larger.size[axis] : 2 * index + 2;
  };
  for (std::uint32_t y = 0; y < smaller.size.y; ++y) {
    for (std::uint32_t x = 0; x < smaller.size.x; ++x) {
      const glm::uvec2 end(end_of(x, 0), end_of(y, 1));
      std::uint32_t sum = 0;
      for (std::uint32_t row = 2 * y; row < end.y; ++row) {
        for (std::uint32_t column = 2 * x; column < end.x; ++column) sum += larger.at(column, row);
      }
      // Ties round up and down in turn, or each level would be more opaque than the one before.
      const std::uint32_t count = (end.x - 2 * x) * (end.y - 2 * y);
      smaller.alphas.push_back(static_cast<std::uint8_t>((sum + (count - (x + y) % 2) / 2) / count));
    }
  }
  return smaller;
}

/// `index` is at most one texel outside the image, where mirroring and clamping agree.
std::uint32_t wrapped(float index, std::uint32_t size, Wrap wrap) {
  if (index < 0) return wrap == Wrap::repeat ? size - 1 : 0;
  if (index >= static_cast<float>(size)) return wrap == Wrap::repeat ? 0 : size - 1;
  return static_cast<std::uint32_t>(index);
}

std::uint8_t sample(const AlphaImage& image, glm::vec2 uv, const Sampler& sampler, Filter filter) {
  const glm::vec2 position = uv * glm::vec2(image.size) - 0.5F;
  const glm::vec2 corner = glm::floor(position);
  const glm::vec2 weight = filter == Filter::linear ? position - corner : glm::step(0.5F, position - corner);
  const auto texel = [&](float right, float down) -> float {
    return image.at(wrapped(corner.x + right, image.size.x, sampler.wrap_u),
                    wrapped(corner.y + down, image.size.y, sampler.wrap_v));
  };
  const float top = glm::mix(texel(0, 0), texel(1, 0), weight.x);
  const float bottom = glm::mix(texel(0, 1), texel(1, 1), weight.x);
  return static_cast<std::uint8_t>(std::lround(glm::mix(top, bottom, weight.y)));
}

/// Points of the R2 sequence fill the unit square evenly, and do not line up with a regular pattern in the image.
glm::vec2 even_point(std::uint32_t index) {
  return glm::fract(0.5 + static_cast<double>(index) * glm::dvec2(0.7548776662466927, 0.5698402909980532));
}

float share_at_least(const std::vector<std::uint8_t>& sorted, float threshold) {
  const auto first = std::ranges::partition_point(sorted, [&](float alpha) { return alpha < threshold; });
  return static_cast<float>(sorted.end() - first) / static_cast<float>(sorted.size());
}

}  // namespace

AlphaDistribution::AlphaDistribution(const Image& image, const Sampler& sampler)
    : size_(image.width, image.height),
      samples_per_region_(static_cast<std::uint32_t>(std::clamp(std::uint64_t{size_.x} * size_.y / region_count,
                                                                fewest_samples_per_region, most_samples_per_region))) {
  AlphaImage alpha = alpha_of(image);
  const auto [lowest, highest] = std::ranges::minmax(alpha.alphas);
  lowest_alpha_ = lowest;
  highest_alpha_ = highest;
  if (lowest == highest) return;
  for (Filter filter = sampler.magnify;; filter = sampler.minify) {
    Level& level = levels_.emplace_back();
    for (std::uint32_t region = 0; region < region_count; ++region) {
      const glm::vec2 corner(glm::uvec2(region % regions_per_side, region / regions_per_side));
      std::vector<std::uint8_t>& samples = level.sorted_by_region[region];
      samples.resize(samples_per_region_);
      for (std::uint32_t i = 0; i < samples_per_region_; ++i) {
        const glm::vec2 uv = (corner + even_point(region * samples_per_region_ + i)) / float{regions_per_side};
        samples[i] = sample(alpha, uv, sampler, filter);
        ++level.histogram[samples[i]];
      }
      std::ranges::sort(samples);
    }
    if (alpha.size == glm::uvec2(1)) return;
    alpha = next_level(alpha);
  }
}

wgsl::MaskCoverage AlphaDistribution::coverage_for(float cutoff) const {
  const float threshold = cutoff * full_alpha;
  // Filtering cannot change a mask that keeps everything or nothing.
  if (threshold <= lowest_alpha_ || threshold > highest_alpha_) return {};
  const float share = share_kept(levels_[0], {threshold, threshold});
  if (share == 0 || share == 1) return {};

  // The table starts at the last level that is right as it is. The shader skips all work up to that one.
  const auto is_right = [&](const Level& level) {
    const float error = std::abs(share_kept(level, {threshold, threshold}) - share) / std::min(share, 1 - share);
    return error < error_to_ignore && worst_error(level, threshold) < error_to_start_dither;
  };
  std::size_t first = 0;
  while (first + 1 < levels_.size() && is_right(levels_[first + 1])) ++first;

  wgsl::MaskCoverage coverage{.size_texels = glm::vec2(size_) / std::exp2(static_cast<float>(first)),
                              .cutoff = cutoff,
                              .highest_alpha = highest_alpha_ / full_alpha};
  glm::vec2 finer(0);
  float dither = 0;
  for (std::size_t i = 0; i < coverage.thresholds.size(); ++i) {
    glm::vec2 coarser = finer;
    if (first + i + 1 < levels_.size()) {
      const Level& level = levels_[first + i + 1];
      const float excess = worst_error(level, threshold) - error_to_start_dither;
      dither = std::clamp(excess / (error_for_full_dither - error_to_start_dither), dither, 1.0F);
      const auto [low, high] = place_thresholds(level, dither * (highest_alpha_ - lowest_alpha_), share);
      coarser = glm::vec2(low - threshold, high - low) / full_alpha;
    }
    coverage.thresholds[i] = {finer, coarser};
    finer = coarser;
  }
  return coverage;
}

float AlphaDistribution::share_kept(const Level& level, Thresholds thresholds) const {
  const float width = thresholds.high - thresholds.low;
  float kept = 0;
  for (std::size_t step = 0; step < level.histogram.size(); ++step) {
    if (level.histogram[step] == 0) continue;
    const auto alpha = static_cast<float>(step);
    if (alpha < thresholds.low) continue;
    const float chance = alpha >= thresholds.high ? 1 : (alpha - thresholds.low) / width;
    kept += chance * static_cast<float>(level.histogram[step]);
  }
  return kept / static_cast<float>(samples_per_region_ * region_count);
}

float AlphaDistribution::worst_error(const Level& level, float threshold) const {
  // Without this, a region that holds only the tip of a large shape would count as badly wrong.
  constexpr float least_share = 0.03F;
  float worst = 0;
  for (std::size_t region = 0; region < region_count; ++region) {
    const float right = share_at_least(levels_[0].sorted_by_region[region], threshold);
    const float error = std::abs(share_at_least(level.sorted_by_region[region], threshold) - right);
    worst = std::max(worst, error / (std::min(right, 1 - right) + least_share));
  }
  return worst;
}

AlphaDistribution::Thresholds AlphaDistribution::place_thresholds(const Level& level, float width, float share) const {
  // Places that are wholly clear must stay clear, and solid ones solid, even after the sampler's rounding.
  constexpr float margin = 0.1F;
  const auto around = [&](float centre) {
    const glm::vec2 ends =
        glm::clamp(centre + glm::vec2(-width, width) / 2.0F, lowest_alpha_ + margin, highest_alpha_ - margin);
    return Thresholds{ends.x, ends.y};
  };
  // The share that is kept falls as the centre rises, so it is found by bisection.
  float below = lowest_alpha_ - width / 2;
  float above = highest_alpha_ + width / 2;
  while (above - below > margin) {
    const float centre = (below + above) / 2;
    (share_kept(level, around(centre)) > share ? below : above) = centre;
  }
  return around((below + above) / 2);
}

}  // namespace farol::render
