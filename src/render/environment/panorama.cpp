#include "render/environment/panorama.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/packing.hpp>
#include <numbers>
#include <vector>

#include "render/common/targets.hpp"

namespace farol::render {
namespace {

// Each side is capped separately, so the texture takes at most 128 MiB of half floats.
constexpr std::uint32_t max_side = 4096;
constexpr float brightest_texel = 60000;

/// Downsamples an image to `size` with a box filter.
std::vector<glm::vec3> box_means(const HdrImage& image, glm::uvec2 size) {
  const glm::u64vec2 whole(image.width, image.height);
  const auto corner = [&](glm::uvec2 texel) { return glm::u64vec2(texel) * whole / glm::u64vec2(size); };
  std::vector<glm::vec3> means;
  means.reserve(std::size_t{size.x} * size.y);
  for (glm::uvec2 texel(0); texel.y < size.y; ++texel.y) {
    for (texel.x = 0; texel.x < size.x; ++texel.x) {
      const glm::u64vec2 first = corner(texel);
      const glm::u64vec2 end = corner(texel + 1U);
      glm::dvec3 sum(0);
      for (std::uint64_t y = first.y; y < end.y; ++y) {
        for (std::uint64_t x = first.x; x < end.x; ++x) {
          for (glm::length_t c = 0; c < 3; ++c) {
            const float value = image.rgba[4 * (y * whole.x + x) + c];
            if (value > 0 && std::isfinite(value)) sum[c] += value;
          }
        }
      }
      means.emplace_back(sum / static_cast<double>((end.x - first.x) * (end.y - first.y)));
    }
  }
  return means;
}

}  // namespace

Panorama upload_panorama(gpu::Context& context, const HdrImage& image) {
  const glm::uvec2 size = glm::min(glm::uvec2(image.width, image.height), max_side);
  const std::vector<glm::vec3> texels = box_means(image, size);

  glm::dvec3 mean(0);
  glm::vec3 peak(0);
  const auto height = [&](std::size_t row) { return std::cos(std::numbers::pi * static_cast<double>(row) / size.y); };
  for (std::size_t row = 0; row < size.y; ++row) {
    const double share = (height(row) - height(row + 1)) / (2.0 * size.x);
    for (const glm::vec3 texel : std::span(texels).subspan(row * size.x, size.x)) {
      mean += share * glm::dvec3(texel);
      peak = glm::max(peak, texel);
    }
  }
  const auto mean_nits = static_cast<float>(glm::dot(mean, {0.2126, 0.7152, 0.0722}));
  const float unit_nits = std::max({mean_nits, std::max({peak.r, peak.g, peak.b}) / brightest_texel, 1e-30F});

  std::vector<std::uint64_t> halves(texels.size());
  std::ranges::transform(texels, halves.begin(),
                         [&](glm::vec3 texel) { return glm::packHalf4x16(glm::vec4(texel / unit_nits, 1)); });
  Panorama panorama{context.make_texture(
                        "panorama", {size, color_format, WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst}),
                    unit_nits, mean_nits};
  context.write(panorama.texture, std::as_bytes(std::span(halves)));
  return panorama;
}

}  // namespace farol::render
