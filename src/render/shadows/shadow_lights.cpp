#include "render/shadows/shadow_lights.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "gpu/context.hpp"
#include "render/shadows/shadow_face.hpp"

namespace farol::render {
namespace {

// For a spot with a larger outer angle, a cube map uses its texels better than a single face.
constexpr float widest_cone_radians = 0.9F;
constexpr float infinity = std::numeric_limits<float>::infinity();

/// About the light's luminous flux divided by π, summed over the channels. It is infinite for a directional light.
float flux_of(const Light& light) {
  const float spread = light.kind() == LightKind::spot ? std::min(glm::dot(light.axis, light.axis), 4.0F) : 4;
  if (spread < 1e-12F) return 0;
  const float flux = (light.intensity.r + light.intensity.g + light.intensity.b) * spread;
  if (light.kind() != LightKind::directional) return light.range > 0 ? flux : 0;
  return flux > 0 && glm::dot(light.axis, light.axis) >= 1e-12F ? infinity : 0;
}

/// About how much light it adds to the picture: its flux times the pixels that a square metre covers at its distance.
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

}  // namespace

bool is_narrow(const Light& light) {
  return light.kind() == LightKind::spot && light.outer_angle() <= widest_cone_radians;
}

void ShadowLights::sync(const LightSet& lights) {
  // A different set may have fewer slots, which would leave stale lanes.
  if (lights.revision().collection != seen_.collection) blocks_.clear();
  blocks_.resize(gpu::divide_up(lights.slot_count(), block_size));
  for (const SlotRange range : lights.changes_since(seen_)) {
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) {
      const Light& light = lights.slots()[slot];
      Block& block = blocks_[slot / block_size];
      const std::uint32_t lane = slot % block_size;
      for (glm::length_t axis = 0; axis < 3; ++axis) block.position[axis][lane] = light.position[axis];
      block.range[lane] = light.kind() == LightKind::directional ? infinity : light.range;
      const float flux = light.casts_shadow() && light.layers != 0 ? flux_of(light) : 0;
      block.flux[lane] = is_narrow(light) ? -flux : flux;
    }
  }
  seen_ = lights.revision();
}

std::uint32_t ShadowLights::Block::coarse_test(const ShadowView& view, float min_importance,
                                               Lanes<std::uint32_t>& marks) const {
  const Planes planes = view.frustum();
  const glm::vec3 eye = view.eye();
  const glm::vec3 middle = view.receivers().center() - eye;
  const glm::vec3 half_size = 0.5F * view.receivers().size();
  const float at_eye = view.pixel_metres(0);
  const float per_metre = view.pixel_metres(1) - at_eye;
  const auto flag = [](bool value) { return static_cast<std::uint32_t>(value); };
  const auto gap_squared = [](float from_middle, float half) {
    const float gap = std::abs(from_middle) - half;
    return 0.5F * gap * (gap + std::abs(gap));
  };
  Lanes<std::uint32_t> found;
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < block_size; ++i) {
    const float x = position[0][i] - eye.x;
    const float y = position[1][i] - eye.y;
    const float z = position[2][i] - eye.z;
    const auto lower = [](float a, float b) { return a < b ? a : b; };
    const auto height = [&](std::size_t n) {
      return planes[n].x * x + planes[n].y * y + planes[n].z * z + planes[n].w;
    };
    const float inside =
        lower(lower(lower(height(0), height(1)), lower(height(2), height(3))), lower(height(4), height(5)));
    const float to_receivers_squared = gap_squared(x - middle.x, half_size.x) + gap_squared(y - middle.y, half_size.y) +
                                       gap_squared(z - middle.z, half_size.z);
    const std::uint32_t near =
        flag(flux[i] != 0) & flag(inside >= -range[i]) & flag(to_receivers_squared <= range[i] * range[i]);
    const float min_flux = 0.99F * min_importance * (at_eye * at_eye + per_metre * per_metre * (x * x + y * y + z * z));
    count += near;
    found[i] = near & (flag(!(std::abs(flux[i]) < min_flux)) | (flag(flux[i] < 0) & flag(inside < 0)));
  }
  marks = found;
  return count;
}

ShadowChoice ShadowLights::choose(const LightSet& lights, const ShadowView& view, const ShadowChoice& last) {
  sync(lights);
  // Starting from just below the last threshold skips most of the ranking. If that finds too few lights, all are
  // ranked, so the result is the same.
  ShadowChoice choice = choose_important(lights, view, 0.8F * last.min_importance);
  if (choice.left_out == 0 || choice.indices.size() == max_shadowed_lights) return choice;
  return choose_important(lights, view, 0);
}

ShadowChoice ShadowLights::choose_important(const LightSet& lights, const ShadowView& view,
                                            float min_importance) const {
  // Pairs of negated importance and index, so that the most important sort first.
  std::vector<std::pair<float, std::uint32_t>> ranked;
  const auto keep_best = [&] {
    if (ranked.size() <= max_shadowed_lights) return;
    std::ranges::nth_element(ranked, ranked.begin() + max_shadowed_lights - 1);
    ranked.resize(max_shadowed_lights);
    min_importance = -ranked.back().first;
  };

  std::uint32_t in_view = 0;
  Lanes<std::uint32_t> marks{};
  for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
    in_view += blocks_[block].coarse_test(view, min_importance, marks);
    for (std::uint32_t lane = 0; lane < block_size; ++lane) {
      if (marks[lane] == 0) continue;
      const std::uint32_t index = block * block_size + lane;
      if (cone_misses_view(lights.slots()[index], view)) {
        --in_view;
      } else if (const float importance = importance_of(lights.slots()[index], view); importance >= min_importance) {
        ranked.emplace_back(-importance, index);
      }
    }
    if (ranked.size() >= std::size_t{2} * max_shadowed_lights) keep_best();
  }
  keep_best();

  ShadowChoice choice{.left_out = in_view - static_cast<std::uint32_t>(ranked.size()),
                      .min_importance = min_importance};
  for (const auto& [rank, index] : ranked) choice.indices.push_back(index);
  std::ranges::sort(choice.indices);
  return choice;
}

}  // namespace farol::render
