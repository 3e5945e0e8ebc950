#include "demos/textures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "demos/random.hpp"

namespace farol::demos {
namespace {

using glm::ivec2;
using glm::vec2;
using glm::vec3;
using glm::vec4;

/// Uses a lookup table, since `pow` would take longer than computing all the noise.
float srgb_from_linear(float linear) {
  constexpr int steps = 4096;
  static const std::array<float, steps + 1> table = [] {
    std::array<float, steps + 1> encoded{};
    for (int step = 0; step <= steps; ++step) {
      const float value = static_cast<float>(step) / steps;
      encoded[step] = value <= 0.0031308F ? 12.92F * value : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
    }
    return encoded;
  }();
  return table[static_cast<std::size_t>(std::clamp(linear, 0.0F, 1.0F) * steps)];
}

vec4 srgb_from_linear(vec4 color) {
  return {srgb_from_linear(color.r), srgb_from_linear(color.g), srgb_from_linear(color.b), color.a};
}

vec2 center_uv(ivec2 pixel, int side) { return (vec2(pixel) + 0.5F) / static_cast<float>(side); }

template <class ValueAt>
Texture store(Stage& stage, int side, vec2 size_metres, const ValueAt& value_at) {
  Image image{.width = static_cast<std::uint32_t>(side), .height = static_cast<std::uint32_t>(side)};
  image.rgba.reserve(4 * side * side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const vec4 bytes = glm::clamp(value_at(ivec2(x, y)), 0.0F, 1.0F) * 255.0F + 0.5F;
      for (int channel = 0; channel < 4; ++channel) image.rgba.push_back(static_cast<std::uint8_t>(bytes[channel]));
    }
  }
  return {.image = stage.add(std::move(image)), .image_from_uv = {1 / size_metres.x, 0, 0, 1 / size_metres.y, 0, 0}};
}

float lattice_noise(vec2 uv_in_repeat, ivec2 cells, int seed) {
  const vec2 position = uv_in_repeat * vec2(cells);
  const ivec2 low = glm::min(ivec2(position), cells - 1);
  const ivec2 high(low.x + 1 == cells.x ? 0 : low.x + 1, low.y + 1 == cells.y ? 0 : low.y + 1);
  const vec2 weight = glm::smoothstep(0.0F, 1.0F, position - vec2(low));
  return glm::mix(glm::mix(hash_to_unit(low, seed), hash_to_unit({high.x, low.y}, seed), weight.x),
                  glm::mix(hash_to_unit({low.x, high.y}, seed), hash_to_unit(high, seed), weight.x), weight.y);
}

}  // namespace

float noise(vec2 uv, ivec2 cells, int octaves, int seed) {
  const vec2 uv_in_repeat = glm::fract(uv);
  float sum = 0;
  float weights = 0;
  for (int octave = 0; octave < octaves; ++octave) {
    const float weight = 1.0F / static_cast<float>(1 << octave);
    sum += weight * lattice_noise(uv_in_repeat, cells << octave, 16 * seed + octave);
    weights += weight;
  }
  return sum / weights;
}

Texture paint(Stage& stage, int side_pixels, vec2 size_metres, const std::function<vec4(vec2)>& color_at) {
  return store(stage, side_pixels, size_metres,
               [&](ivec2 pixel) { return srgb_from_linear(color_at(center_uv(pixel, side_pixels))); });
}

Material bake(Stage& stage, int side_pixels, vec2 size_metres, const std::function<SurfacePoint(vec2)>& point_at) {
  std::vector<SurfacePoint> points(side_pixels * side_pixels);
  for (int index = 0; index < std::ssize(points); ++index) {
    points[index] = point_at(center_uv({index % side_pixels, index / side_pixels}, side_pixels));
  }
  const auto point = [&](ivec2 pixel) -> const SurfacePoint& {
    const ivec2 wrapped = (pixel + side_pixels) % side_pixels;
    return points[wrapped.y * side_pixels + wrapped.x];
  };
  const auto color = [&](ivec2 pixel) { return srgb_from_linear(vec4(point(pixel).color, 1)); };
  const auto roughness = [&](ivec2 pixel) { return vec4(1, point(pixel).roughness, 1, 1); };
  const auto normal = [&](ivec2 pixel) {
    const auto rise = [&](ivec2 step) { return point(pixel + step).height_metres - point(pixel - step).height_metres; };
    // A normal map's green points up the image.
    const vec2 slope = vec2(rise({1, 0}), rise({0, -1})) * (0.5F * side_pixels) / size_metres;
    return vec4(0.5F * glm::normalize(vec3(-slope, 1)) + 0.5F, 1);
  };
  return {.base_color_texture = store(stage, side_pixels, size_metres, color),
          .metallic_roughness_texture = store(stage, side_pixels, size_metres, roughness),
          .normal_texture = store(stage, side_pixels, size_metres, normal)};
}

}  // namespace farol::demos
