#include "farol/light.hpp"

#include <algorithm>
#include <cstddef>

#include "core/checks.hpp"

namespace farol {
namespace {

// The layout of FarolLightRecord in lights/light_record.wgsl.
static_assert(sizeof(Light) == 48 && offsetof(Light, range) == 12 && offsetof(Light, intensity) == 16 &&
              offsetof(Light, user_data) == 28 && offsetof(Light, axis) == 32 && offsetof(Light, layers) == 44);

constexpr float pi = std::numbers::pi_v<float>;

Status check_direction(glm::vec3 direction) {
  if (direction == glm::vec3(0)) return Error{"direction has no length"};
  return check_finite("direction", direction);
}

glm::vec3 unit(glm::vec3 direction) { return glm::normalize(glm::dvec3(direction)); }

std::uint16_t shape_of(LightKind kind, float inner_over_outer = 0) {
  const auto steps = static_cast<unsigned>(std::lround(inner_over_outer * Light::inner_steps));
  return static_cast<std::uint16_t>(static_cast<unsigned>(kind) | steps << Light::kind_bits);
}

/// The fields that point and spot lights have in common.
template <class Local>
Result<Light> pack_local(const Local& light) {
  const Status valid = first_error({check_range("color", light.color, 0), check_range("intensity", light.candela, 0)});
  if (!valid) return valid.error();
  return Light{.position = light.position,
               .range = std::min(light.range, unlimited_range),
               .intensity = light.color * light.candela,
               .user_data = light.user_data,
               .layers = light.layers};
}

Result<Light> pack_kind(const PointLight& light) { return pack_local(light); }

Result<Light> pack_kind(const SpotLight& light) {
  const Status valid =
      first_error({check_direction(light.direction), check_range("outer angle", light.outer_angle, 0, pi),
                   check_range("inner angle", light.inner_angle, 0, light.outer_angle)});
  if (!valid) return valid.error();
  Result<Light> packed = pack_local(light);
  if (!packed) return packed;
  packed->axis = unit(light.direction) * light.outer_angle;
  packed->shape = shape_of(LightKind::spot, light.outer_angle > 0 ? light.inner_angle / light.outer_angle : 0);
  return packed;
}

Result<Light> pack_kind(const DirectionalLight& light) {
  const Status valid = first_error(
      {check_direction(light.direction), check_range("color", light.color, 0), check_range("intensity", light.lux, 0)});
  if (!valid) return valid.error();
  return Light{.range = unlimited_range,
               .intensity = light.color * light.lux,
               .user_data = light.user_data,
               .axis = unit(light.direction),
               .layers = light.layers,
               .shape = shape_of(LightKind::directional)};
}

}  // namespace

float Light::outer_angle() const { return std::min(glm::length(axis), pi); }

float Light::inner_angle() const {
  return outer_angle() * static_cast<float>((shape >> kind_bits) & inner_steps) / inner_steps;
}

Result<Light> pack(const AnyLight& light) {
  Result<Light> packed = std::visit([](const auto& kind) { return pack_kind(kind); }, light);
  if (!packed) return packed;
  if (Status valid = check(*packed); !valid) return valid.error();
  if (!std::visit([](const auto& kind) { return kind.casts_shadow; }, light)) packed->shape |= Light::no_shadow_bit;
  return packed;
}

Status check(const Light& light) {
  return first_error({check_finite("position", light.position), check_range("range", light.range, 0),
                      check_range("intensity", light.intensity, 0), check_finite("axis", light.axis),
                      check_range("kind", static_cast<float>(light.kind()), 0, 2)});
}

}  // namespace farol
