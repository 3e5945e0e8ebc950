// Every light is looked at for every view, so they are sifted in blocks, by loops that the compiler makes vectors of.

#include "render/shadow_lights.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "render/shadow_face.hpp"

namespace farol::render {
namespace {

// Past this, a cube spends its texels better than one face.
constexpr float widest_cone_radians = 0.9F;
constexpr float infinity = std::numeric_limits<float>::infinity();

/// Over π. The sun's is beyond compare.
float flux_of(const Light& light) {
  const float spread = light.kind() == LightKind::spot ? std::min(glm::dot(light.axis, light.axis), 4.0F) : 4;
  if (spread < 1e-12F) return 0;
  const float flux = (light.intensity.r + light.intensity.g + light.intensity.b) * spread;
  if (light.kind() != LightKind::directional) return light.range > 0 ? flux : 0;
  return flux > 0 && glm::dot(light.axis, light.axis) >= 1e-12F ? infinity : 0;
}

/// About how much light it puts into the picture: its flux, times the pixels that a square metre has where it is.
float importance_of(const Light& light, const ShadowView& view) {
  if (light.kind() == LightKind::directional) return infinity;
  const float distance = glm::distance(light.position, view.eye()) + 0.1F * view.reach_of(light);
  const float pixel = std::max(view.pixel_metres(distance), 1e-15F);
  return std::max(0.0F, flux_of(light) / pixel / pixel);
}

bool cone_misses_view(const Light& light, const ShadowView& view) {
  return is_narrow(light) && !view.holds(light.position) &&
         !view.touches(light.position, shadow_axes(glm::normalize(light.axis)), std::tan(light.outer_angle()),
                       view.reach_of(light));
}

class Block {
 public:
  static constexpr std::uint32_t size = 64;
  template <class T>
  using Lanes = std::array<T, size>;

  Block(std::span<const Light> lights, glm::vec3 eye) {
    for (std::size_t i = 0; i < lights.size(); ++i) {
      const Light& light = lights[i];
      for (glm::length_t axis = 0; axis < 3; ++axis) offset_[axis][i] = light.position[axis] - eye[axis];
      range_[i] = light.kind() == LightKind::directional ? infinity : light.range;
      flux_[i] = light.casts_shadow() && light.layers != 0 ? flux_of(light) : 0;
      is_spot_[i] = light.kind() == LightKind::spot;
    }
  }

  /// Returns how many casting lights have a visible point in range. Marks those of them that need a closer look: if
  /// they may be as important as `least_importance`, or are spots that may point out of the view.
  std::uint32_t sift(const ShadowView& view, float least_importance, Lanes<std::uint32_t>& marks) const {
    Lanes<float> outside{};
    for (const glm::vec4 plane : view.frustum()) {
      for (std::size_t i = 0; i < size; ++i) {
        const float height = plane.x * offset_[0][i] + plane.y * offset_[1][i] + plane.z * offset_[2][i] + plane.w;
        outside[i] = -height > outside[i] ? -height : outside[i];
      }
    }
    Lanes<float> gap_squared{};
    Lanes<float> distance_squared{};
    for (glm::length_t axis = 0; axis < 3; ++axis) {
      const float middle = view.receivers().center()[axis] - view.eye()[axis];
      const float half_size = 0.5F * view.receivers().size()[axis];
      for (std::size_t i = 0; i < size; ++i) {
        const float gap = std::abs(offset_[axis][i] - middle) - half_size;
        const float twice_gap = gap + std::abs(gap);
        gap_squared[i] += 0.25F * twice_gap * twice_gap;
        distance_squared[i] += offset_[axis][i] * offset_[axis][i];
      }
    }
    const float at_eye = view.pixel_metres(0);
    const float per_metre = view.pixel_metres(1) - at_eye;
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const auto flag = [](bool value) { return static_cast<std::uint32_t>(value); };
      const std::uint32_t near =
          flag(flux_[i] > 0) & flag(outside[i] <= range_[i]) & flag(gap_squared[i] <= range_[i] * range_[i]);
      const float least_flux = least_importance * (at_eye * at_eye + per_metre * per_metre * distance_squared[i]);
      count += near;
      marks[i] = near & (flag(!(flux_[i] < least_flux)) | (is_spot_[i] & flag(outside[i] > 0)));
    }
    return count;
  }

 private:
  std::array<Lanes<float>, 3> offset_{};
  Lanes<float> range_{};
  Lanes<float> flux_{};
  Lanes<std::uint32_t> is_spot_{};
};

}  // namespace

bool is_narrow(const Light& light) {
  return light.kind() == LightKind::spot && light.outer_angle() <= widest_cone_radians;
}

ShadowChoice choose_shadowed_lights(std::span<const Light> lights, const ShadowView& view) {
  // By falling importance, and then by index.
  std::vector<std::pair<float, std::uint32_t>> ranked;
  float least_importance = 0;
  const auto keep_best = [&] {
    if (ranked.size() <= max_shadowed_lights) return;
    std::ranges::nth_element(ranked, ranked.begin() + max_shadowed_lights - 1);
    ranked.resize(max_shadowed_lights);
    least_importance = -ranked.back().first;
  };

  std::uint32_t in_view = 0;
  Block::Lanes<std::uint32_t> marks{};
  for (std::uint32_t first = 0; first < lights.size(); first += Block::size) {
    const std::span<const Light> some =
        lights.subspan(first, std::min<std::size_t>(Block::size, lights.size() - first));
    in_view += Block(some, view.eye()).sift(view, least_importance, marks);
    for (std::uint32_t i = 0; i < some.size(); ++i) {
      if (marks[i] == 0) continue;
      if (cone_misses_view(some[i], view)) {
        --in_view;
      } else {
        ranked.emplace_back(-importance_of(some[i], view), first + i);
      }
    }
    if (ranked.size() >= std::size_t{2} * max_shadowed_lights) keep_best();
  }
  keep_best();

  ShadowChoice choice{.left_out = in_view - static_cast<std::uint32_t>(ranked.size())};
  for (const auto& [rank, index] : ranked) choice.indices.push_back(index);
  std::ranges::sort(choice.indices);
  return choice;
}

}  // namespace farol::render
