#include <algorithm>
#include <cmath>

#include "demos/city/city.hpp"
#include "demos/materials.hpp"
#include "demos/random.hpp"
#include "demos/textures.hpp"

namespace farol::demos::city {
namespace {

using glm::ivec2;
using glm::vec2;
using glm::vec3;
using glm::vec4;

struct FacadeStyle {
  vec2 pane_share;  ///< Of a window's cell, across and up.
  vec3 spandrel;    ///< The colour of the wall between a window and the next above.
  int room_windows;
  float lit_share;
  float cool_share;  ///< Of the lit rooms.
};

Material facade(Stage& stage, const FacadeStyle& style, int seed) {
  constexpr int side_pixels = 16 * facade_windows;
  constexpr vec2 size_metres = vec2(window_pitch, storey_height) * static_cast<float>(facade_windows);
  const auto in_cell = [](vec2 uv) { return glm::fract(uv * static_cast<float>(facade_windows)); };
  const auto in_pane = [&](vec2 uv) { return glm::lessThan(2.0F * glm::abs(in_cell(uv) - 0.5F), style.pane_share); };
  Material material = bake(stage, side_pixels, size_metres, [&](vec2 uv) {
    if (glm::all(in_pane(uv))) return SurfacePoint{.color = {0.05F, 0.07F, 0.1F}, .roughness = 0.3F};
    return SurfacePoint{
        .color = (in_pane(uv).x ? style.spandrel : vec3(1)) * (0.75F + 0.25F * noise(uv, {12, 4}, 2, seed)),
        .roughness = 0.85F,
        .height_metres = in_pane(uv).x ? 0.08F : 0.2F};
  });
  material.emissive = vec3(9);
  material.emissive_texture = paint(stage, side_pixels, size_metres, [&](vec2 uv) {
    const ivec2 cell(uv * static_cast<float>(facade_windows));
    const ivec2 room((cell.x + cell.y) % facade_windows / style.room_windows, cell.y);
    if (!glm::all(in_pane(uv)) || hash_to_unit(room, seed) > style.lit_share) return vec4(0, 0, 0, 1);
    const float mood = hash_to_unit(room, seed + 10);
    const vec3 color = mood < style.cool_share ? vec3(0.5F, 0.8F, 1) : glm::mix(filament_color, flame_color, mood);
    const float level = 0.6F * hash_to_unit(room, seed + 20) + 0.4F * hash_to_unit(cell, seed + 30);
    return vec4(color * (0.06F + level * level) * (1.2F - 0.8F * in_cell(uv).y), 1);
  });
  return material;
}

/// One block with half of each street round it: asphalt, lane markings, crossings and pavement.
Material road_surface(Stage& stage) {
  return bake(stage, 512, vec2(block_pitch), [](vec2 uv) {
    const vec2 from_street = (0.5F - glm::abs(uv - 0.5F)) * block_pitch;
    const float across = std::min(from_street.x, from_street.y);
    const float along = std::max(from_street.x, from_street.y) - road_half_width;
    const float wear = noise(uv, {10, 10}, 3, 1);
    if (across > road_half_width) return SurfacePoint{.color = vec3(0.12F + 0.08F * wear), .height_metres = 0.15F};
    const bool crossing = along > 0.5F && along < 4 && glm::fract(across / 1.4F) < 0.5F;
    const bool dash = std::abs(across - road_half_width / 2) < 0.12F && glm::fract(along / 6) < 0.5F;
    const bool marked = crossing || (along > 6 && (dash || across < 0.2F));
    return SurfacePoint{.color = vec3(marked ? 0.6F : 0.05F + 0.04F * wear), .roughness = 0.35F + 0.35F * wear};
  });
}

}  // namespace

Palette::Palette(Stage& stage) {
  facades = {stage.add(facade(stage, {{0.4F, 0.5F}, vec3(1), 1, 0.36F, 0.08F}, 1)),
             stage.add(facade(stage, {{0.5F, 0.6F}, vec3(0.35F), 2, 0.42F, 0.1F}, 2)),
             stage.add(facade(stage, {{0.9F, 0.5F}, vec3(0.6F), 4, 0.38F, 0.3F}, 3)),
             stage.add(facade(stage, {{0.9F, 0.75F}, {0.12F, 0.2F, 0.3F}, 8, 0.42F, 0.85F}, 4))};
  stone = stage.add(plain({0.55F, 0.5F, 0.44F}, 0.85F));
  roofing = stage.add(colored(mottled(stage, 30, 0.1F, 0.35F, 0.8F), vec3(0.25F)));
  road = stage.add(road_surface(stage));
  water = stage.add(colored(mottled(stage, 40, 0.45F, 0.2F, 0.27F), {0.015F, 0.04F, 0.07F}));
  steel = stage.add(plain(vec3(0.08F), 0.5F));
  paint = stage.add(plain(vec3(1), 0.4F));
  foliage = stage.add(colored(mottled(stage, 6, 0.9F, 0.7F, 0.85F), {0.04F, 0.075F, 0.03F}));
  sodium_glow = stage.add(glowing(sodium_color, 90));
  white_glow = stage.add(glowing({1, 0.92F, 0.8F}, 70));
  red_glow = stage.add(glowing({1, 0.02F, 0.01F}, 70));
  festoon_glow = stage.add(glowing(filament_color, 60));
}

}  // namespace farol::demos::city
