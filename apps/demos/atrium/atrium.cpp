#include "demos/atrium/atrium.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "demos/materials.hpp"
#include "demos/random.hpp"
#include "demos/textures.hpp"

namespace farol::demos::atrium {
namespace {

using glm::vec2;
using glm::vec3;
using glm::vec4;

/// Leaded diamond panes, each a little different.
vec4 night_panes(vec2 uv) {
  constexpr int panes = 4;
  const vec2 diagonal = vec2(uv.x + uv.y, uv.x - uv.y + 1) * static_cast<float>(panes);
  const vec2 to_lead = 0.5F - glm::abs(glm::fract(diagonal) - 0.5F);
  const float tone = 0.45F + 0.55F * hash_to_unit(glm::ivec2(diagonal) % panes, 1);
  return {vec3(tone * glm::smoothstep(0.04F, 0.09F, std::min(to_lead.x, to_lead.y))), 1};
}

/// Rings of roundels on a blue mosaic.
vec4 rose_panes(vec2 uv) {
  struct Ring {
    float radius, roundel_radius;
    int count;
    vec3 heart, rim;
  };
  constexpr vec3 gold{1, 0.6F, 0.1F};
  constexpr vec3 ruby{0.9F, 0.04F, 0.07F};
  constexpr vec3 azure{0.1F, 0.55F, 1};
  constexpr std::array<Ring, 4> rings{{{0, 0.19F, 1, gold, ruby},
                                       {0.36F, 0.085F, 12, gold, azure},
                                       {0.6F, 0.14F, 12, gold, ruby},
                                       {0.87F, 0.1F, 24, azure, azure}}};
  const vec2 point = 2.0F * uv - 1.0F;
  const float angle = std::atan2(point.y, point.x);
  const float tone = 0.45F + 0.55F * hash_to_unit(glm::ivec2(70.0F * uv), 2);
  for (const Ring& ring : rings) {
    const float sector = 2 * pi / ring.count;
    const float nearest = (std::floor(angle / sector) + 0.5F) * sector;
    const float distance = glm::distance(point, ring.radius * vec2(std::cos(nearest), std::sin(nearest)));
    if (distance < ring.roundel_radius - 0.015F) {
      return {tone * (distance < 0.5F * ring.roundel_radius ? ring.heart : ring.rim), 1};
    }
    if (distance < ring.roundel_radius + 0.012F) return {0, 0, 0, 1};
  }
  return {tone * vec3(0.02F, 0.1F, 0.8F), 1};
}

Material window(vec3 nits, const Texture& panes) {
  return {.base_color = {0.02F, 0.02F, 0.02F, 1}, .roughness = 0.2F, .emissive = nits, .emissive_texture = panes};
}

}  // namespace

Palette::Palette(Stage& stage) {
  const Material plaster = mottled(stage, 2, 0.004F, 0.16F, 0.7F);
  const Material blocks = masonry(
      stage, {.stone_metres = {0.83F, 0.39F}, .joint_metres = 0.016F, .relief_metres = 0.008F, .tone_spread = 0.25F});
  ashlar = stage.add(colored(blocks, {0.8F, 0.74F, 0.66F}));
  trim = stage.add(colored(plaster, {0.78F, 0.73F, 0.65F}));
  marble = stage.add(demos::marble(stage));
  red_plaster = stage.add(colored(plaster, {0.42F, 0.09F, 0.06F}));
  blue_plaster = stage.add(colored(plaster, {0.05F, 0.12F, 0.4F}));
  carpet = stage.add(plain({0.36F, 0.015F, 0.025F}, 1));
  brass = stage.add(metal({0.95F, 0.7F, 0.32F}, 0.32F));
  steel = stage.add(metal({0.85F, 0.87F, 0.9F}, 0.24F));
  gilding = stage.add(Material{
      .base_color = {0.95F, 0.7F, 0.32F, 1}, .metallic = 1, .roughness = 0.5F, .emissive = 4.0F * flame_color});
  iron = stage.add(plain(vec3(0.02F), 0.5F));
  glass = stage.add(Material{.base_color = {0.4F, 0.55F, 0.65F, 0.12F},
                             .metallic = 0.6F,
                             .roughness = 0.14F,
                             .alpha_mode = AlphaMode::blend,
                             .double_sided = true});
  wax = stage.add(Material{.base_color = {0.8F, 0.7F, 0.5F, 1}, .roughness = 0.5F, .emissive = 9.0F * flame_color});
  night_window = stage.add(window(6.0F * moon_color, paint(stage, 128, {1, 1.5F}, night_panes)));
  rose_window = stage.add(window(vec3(13), paint(stage, 384, vec2(1), rose_panes)));
  flame = stage.add(glowing(flame_color, 1500));
  filament = stage.add(glowing(filament_color, 900));
  opal = stage.add(glowing(filament_color, 200));
}

Result<Demo> make() {
  Stage stage;
  const Palette palette(stage);
  add_hall(stage, palette);
  add_furnishings(stage, palette);
  const Camera camera =
      look_at({3.1F, 1.9F, -2}, {-1.6F, 5.85F, -30}, Perspective{.vertical_fov = glm::radians(60.0F)});
  return std::move(stage).finish(camera, {.exposure = 0.085F, .bloom = 0.07F, .ambient_nits = 0.25F});
}

}  // namespace farol::demos::atrium
