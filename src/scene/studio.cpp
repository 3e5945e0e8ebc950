// A photographer's studio: a dome that darkens towards the floor, and four soft boxes. All of it is neutral in colour.

#include <array>
#include <cmath>
#include <glm/gtc/constants.hpp>

#include "farol/scene.hpp"

namespace farol {
namespace {

/// In radians. The azimuth turns from +Z, where a model's front is, towards +X.
glm::vec3 direction_at(float azimuth, float elevation) {
  return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation), std::cos(azimuth) * std::cos(elevation)};
}

/// A glowing rectangle that faces the origin from a distance of 1.
class SoftBox {
 public:
  SoftBox(float azimuth_degrees, float elevation_degrees, glm::vec2 half_size, float nits)
      : half_size_(half_size), nits_(nits) {
    const glm::vec3 centre = direction_at(glm::radians(azimuth_degrees), glm::radians(elevation_degrees));
    const glm::vec3 across = glm::normalize(glm::cross(glm::vec3(0, 1, 0), centre));
    axes_ = {across, glm::cross(centre, across), centre};
  }

  [[nodiscard]] float nits_towards(glm::vec3 direction) const {
    constexpr float soft_edge = 0.06F;
    const glm::vec3 local = direction * axes_;
    if (local.z <= 0) return 0;
    const glm::vec2 inside = glm::smoothstep(0.0F, soft_edge, half_size_ - glm::abs(glm::vec2(local)) / local.z);
    return nits_ * inside.x * inside.y;
  }

 private:
  glm::mat3 axes_{1};
  glm::vec2 half_size_;
  float nits_;
};

}  // namespace

HdrImage make_studio() {
  constexpr float floor_nits = 0.3F;
  constexpr float ceiling_nits = 0.7F;
  const std::array boxes{SoftBox(-30, 38, {0.42F, 0.32F}, 5.5F), SoftBox(75, 15, {0.22F, 0.45F}, 3.2F),
                         SoftBox(165, 42, {0.5F, 0.2F}, 5), SoftBox(-115, 12, {0.16F, 0.45F}, 3.5F)};
  HdrImage image{.width = 512, .height = 256};
  for (std::uint32_t y = 0; y < image.height; ++y) {
    for (std::uint32_t x = 0; x < image.width; ++x) {
      const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / glm::vec2(image.width, image.height);
      const glm::vec3 direction = direction_at(glm::two_pi<float>() * (0.75F - uv.x), glm::pi<float>() * (0.5F - uv.y));
      float nits = glm::mix(floor_nits, ceiling_nits, glm::smoothstep(-0.25F, 0.35F, direction.y));
      for (const SoftBox& box : boxes) nits += box.nits_towards(direction);
      image.rgba.insert(image.rgba.end(), {nits, nits, nits, 1});
    }
  }
  return image;
}

}  // namespace farol
