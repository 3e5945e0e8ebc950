#pragma once
// Keeps the coverage of an alpha mask the same at every distance. Mipmaps average alpha, so a fixed cutoff makes sparse
// leaves vanish and closes the gaps between dense ones. Instead, each mip level gets a range of thresholds:
//   1. The image's alpha is sampled at the same points in every level.
//   2. A level's range is as wide as the fixed cutoff is wrong there. Shapes that the level still resolves keep a
//      single threshold and a clean edge.
//   3. The range is placed so that the level covers as much as the full image does.
// alpha_mask.wgsl then picks a threshold from the range by a dither pattern. The texture is not changed, so any number
// of materials can share it, whatever their cutoffs and alpha modes.

#include <array>
#include <cstdint>
#include <vector>

#include "farol/material.hpp"
#include "render/materials/material_uniform.wgsl.hpp"

namespace farol::render {

/// The distribution of an image's alpha in each of its mip levels.
class AlphaDistribution {
 public:
  /// Costs one pass over the image, and holds up to 17 KiB for each level.
  AlphaDistribution(const Image& image, const Sampler& sampler);

  /// For a mask that keeps the places where the image's alpha, from 0 to 1, is at least `cutoff`.
  [[nodiscard]] wgsl::MaskCoverage coverage_for(float cutoff) const;

 private:
  /// Parts of the image are checked separately, since a sparse part and a dense one can be wrong by amounts that
  /// cancel.
  static constexpr std::uint32_t regions_per_side = 4;
  static constexpr std::uint32_t region_count = regions_per_side * regions_per_side;

  struct Level {
    std::array<std::vector<std::uint8_t>, region_count> sorted_by_region;
    std::array<std::uint16_t, 256> histogram{};
  };

  /// Thresholds are spread evenly from `low` to `high`, which are in steps of 8-bit alpha.
  struct Thresholds {
    float low = 0;
    float high = 0;
  };

  [[nodiscard]] float share_kept(const Level& level, Thresholds thresholds) const;
  /// The largest error in any region's coverage with a fixed threshold, relative to what is covered or what is clear.
  [[nodiscard]] float worst_error(const Level& level, float threshold) const;
  /// Thresholds that keep `share` of a level. They are `width` apart, unless that would pass the image's own range.
  [[nodiscard]] Thresholds place_thresholds(const Level& level, float width, float share) const;

  glm::uvec2 size_;
  std::uint32_t samples_per_region_;
  float lowest_alpha_ = 0;
  float highest_alpha_ = 0;
  std::vector<Level> levels_;
};

/// Whether a material is a mask whose alpha comes through mipmaps.
inline bool has_mipmapped_mask(const Material& material) {
  return material.alpha_mode == AlphaMode::mask && material.base_color_texture.image && material.base_color.a > 0 &&
         material.base_color_texture.sampler.mip != MipFilter::none;
}

}  // namespace farol::render
