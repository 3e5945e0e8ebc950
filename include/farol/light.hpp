#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <numbers>
#include <string_view>
#include <variant>

#include "farol/result.hpp"

namespace farol {

/// The range of a light that has none, in metres. Anything larger, infinity included, means the same.
inline constexpr float unlimited_range = 1e18F;

/// A light touches an object if their layer masks share a bit.
using LayerMask = std::uint16_t;
inline constexpr LayerMask all_layers = 0xFFFF;

/// Shines equally in every direction. Its light falls with the square of the distance d, times 1 - (d / range)^4.
struct PointLight {
  glm::vec3 position{0};          ///< In world space, metres.
  glm::vec3 color{1};             ///< Linear RGB; multiplies `candela`.
  float candela = 1;              ///< Luminous intensity.
  float range = unlimited_range;  ///< Metres. Without one it cannot be culled, and every pixel pays for it.
  LayerMask layers = all_layers;
  std::uint32_t user_data = 0;  ///< Passed to shaders unchanged.
  bool casts_shadow = true;     ///< Applies when `DrawOptions::shadows` is on.
};

/// A point light confined to a cone. It is culled by its cone, with or without a range.
struct SpotLight {
  glm::vec3 position{0};                              ///< In world space, metres.
  glm::vec3 direction{0, -1, 0};                      ///< The direction in which it shines; any length but 0.
  glm::vec3 color{1};                                 ///< Linear RGB; multiplies `candela`.
  float candela = 1;                                  ///< Luminous intensity inside `inner_angle`.
  float range = unlimited_range;                      ///< Metres.
  float inner_angle = 0;                              ///< Radians from the axis, up to `outer_angle`.
  float outer_angle = std::numbers::pi_v<float> / 4;  ///< Radians from the axis, up to pi. No light lies beyond.
  LayerMask layers = all_layers;
  std::uint32_t user_data = 0;  ///< Passed to shaders unchanged.
  bool casts_shadow = true;     ///< Applies when `DrawOptions::shadows` is on.
};

/// Parallel light, such as the sun's. Every pixel pays for it.
struct DirectionalLight {
  glm::vec3 direction{0, -1, 0};  ///< The direction in which it shines; any length but 0.
  glm::vec3 color{1};             ///< Linear RGB; multiplies `lux`.
  float lux = 1;                  ///< Illuminance on a surface that faces it.
  LayerMask layers = all_layers;
  std::uint32_t user_data = 0;  ///< Passed to shaders unchanged.
  bool casts_shadow = true;     ///< Applies when `DrawOptions::shadows` is on.
};

using AnyLight = std::variant<PointLight, SpotLight, DirectionalLight>;

enum class LightKind : std::uint8_t { point, spot, directional };

/// Any light in its packed form of 48 bytes, the same on the CPU and the GPU. Make one with `pack`. The default gives
/// no light.
struct Light {
  static constexpr std::string_view noun = "light";
  /// A prepared light takes up to 64 bytes, so this many fill WebGPU's default storage binding of 128 MiB.
  static constexpr std::uint32_t max_count = 1U << 21;
  static constexpr unsigned kind_bits = 2;
  static constexpr unsigned inner_steps = (1U << 13) - 1;
  static constexpr unsigned no_shadow_bit = 1U << 15;

  glm::vec3 position{0};   ///< In world space, metres.
  float range = 0;         ///< Metres, up to `unlimited_range`.
  glm::vec3 intensity{0};  ///< Linear RGB in candela, or in lux if directional.
  std::uint32_t user_data = 0;
  glm::vec3 axis{0};  ///< The direction in which it shines. For a spot, its length is the outer angle in radians.
  LayerMask layers = all_layers;
  /// From the low bits: the kind, the ratio of inner to outer angle scaled to `inner_steps`, and `no_shadow_bit`.
  std::uint16_t shape = 0;

  [[nodiscard]] LightKind kind() const { return static_cast<LightKind>(shape & ((1U << kind_bits) - 1)); }
  [[nodiscard]] bool has_range() const { return kind() != LightKind::directional && range < unlimited_range; }
  [[nodiscard]] bool casts_shadow() const { return (shape & no_shadow_bit) == 0; }
  /// A spot's angles, in radians.
  [[nodiscard]] float outer_angle() const;
  [[nodiscard]] float inner_angle() const;
};

/// Checks a light's values and packs it.
Result<Light> pack(const AnyLight& light);

/// Returns an error for negative or non-finite values.
Status check(const Light& light);

}  // namespace farol
