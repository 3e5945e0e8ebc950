#include <array>
#include <vector>

#include "demos/city/city.hpp"
#include "demos/lamps.hpp"
#include "demos/materials.hpp"
#include "demos/random.hpp"
#include "demos/shapes.hpp"

namespace farol::demos::city {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float half_pitch = block_pitch / 2;
constexpr float detail_distance = 520;  // From the origin. Farther off, a pole or a car is less than a pixel across.

/// Heads along +X.
Prop car(const Palette& palette, vec3 color, bool with_body) {
  Prop prop;
  if (with_body) {
    prop.add(palette.paint, tinted(block(4.2F, 0.9F, 1.8F), color));
    prop.add(palette.steel, frame({{0, 0.9F}, {-0.3F, 1.45F}, {-0.8F, 1.45F}}, {1.3F, 0.8F}));
  }
  const Mesh lamp = with_body ? panel({-0.25F, 0.55F}, {0.25F, 0.9F}) : panel({-0.6F, 0.4F}, {0.6F, 0.9F});
  for (const float z : with_body ? std::vector{-0.6F, 0.6F} : std::vector{0.0F}) {
    prop.add(palette.white_glow, lamp, at(2.15F, 0, z) * turn_y(90));
    prop.add(palette.red_glow, lamp, at(-2.15F, 0, z) * turn_y(-90));
  }
  prop.add(soft_spot({.position = {2.3F, 0.8F, 0}, .color = {1, 0.92F, 0.8F}, .candela = 2500, .range = 18},
                     {1, -0.12F, 0}, 26));
  prop.add(PointLight{.position = {-3, 0.9F, 0}, .color = {1, 0.02F, 0.01F}, .candela = 110, .range = 5});
  return prop;
}

/// A block's pavement, lamps and shop fronts, and the traffic on two of its sides.
Prop block_streets(const Palette& palette, int seed, bool detailed) {
  constexpr std::array<vec3, 6> shop_colors{
      {filament_color, filament_color, flame_color, {0.1F, 0.7F, 1}, {1, 0.1F, 0.35F}, {0.8F, 0.9F, 1}}};
  Random random(seed);
  const Prop lamp = street_lamp(palette, detailed);
  Prop prop;
  prop.add(palette.road, ground(vec2(0), vec2(block_pitch)), at(-half_pitch, 0, -half_pitch));
  for (int side = 0; side < 4; ++side) {
    const glm::mat4 kerb = turn_y(90.0F * side) * at(0, 0, half_pitch - road_half_width);
    Prop frontage;
    for (const float x : spread(3, -half_pitch, half_pitch)) frontage.add(lamp, at(x, 0, -0.5F));
    frontage.add(PointLight{.position = {random.between(-20, 20), 3.5F, -0.5F},
                            .color = random.pick(shop_colors),
                            .candela = 450,
                            .range = 20});
    if (side < 2) {
      // Imitates the light that bounces from the road onto the walls.
      frontage.add(PointLight{.position = {0, 7, road_half_width}, .color = sodium_color, .candela = 800, .range = 44});
      frontage.add(traffic(palette, block_pitch, 4 * seed + side, detailed), at(0, 0, road_half_width));
    }
    prop.add(frontage, kerb);
  }
  return prop;
}

}  // namespace

Prop street_lamp(const Palette& palette, bool with_pole) {
  constexpr vec3 head{0, 9, 2};
  Prop prop;
  if (with_pole) {
    prop.add(palette.steel, rod({0, 0, 0}, {0, head.y - 0.5F, 0}, 0.13F, 3));
    prop.add(palette.steel, rod({0, head.y - 0.5F, 0}, head + vec3(0, 0.35F, 0), 0.1F, 3));
  }
  prop.add(palette.sodium_glow, lathe({{0, -0.35F}, {0.5F, 0}, {0, 0.35F}}, 3), at(head));
  prop.add(soft_spot({.position = head, .color = sodium_color, .candela = 3800, .range = 26}, {0, -1, 0.1F}, 68));
  return prop;
}

Prop traffic(const Palette& palette, float road_length, int seed, bool with_bodies) {
  constexpr std::array<vec3, 4> colors{{{0.8F, 0.55F, 0.03F}, vec3(0.6F), vec3(0.05F), {0.4F, 0.03F, 0.03F}}};
  Random random(seed);
  Prop prop;
  for (const float z : spread(4, -road_half_width, road_half_width)) {
    for (const float x : spread(static_cast<int>(road_length / 14), -road_length / 2, road_length / 2)) {
      if (!random.chance(with_bodies ? 0.45F : 0.2F)) continue;
      const glm::mat4 place = at(x + random.between(-4, 4), 0, z) * turn_y(z > 0 ? 0 : 180);
      prop.add(car(palette, random.pick(colors), with_bodies), place);
    }
  }
  return prop;
}

void add_streets(Stage& stage, const Palette& palette) {
  constexpr int variants = 8;
  Random random(5);
  for (const bool detailed : {true, false}) {
    std::array<Placements, variants> places;
    for (const vec3 center : block_centers()) {
      if ((glm::length(center) < detail_distance) == detailed) random.pick(places).push_back(at(center));
    }
    for (int variant = 0; variant < variants; ++variant) {
      stage.place(block_streets(palette, 100 + variant, detailed), places[variant]);
    }
  }
}

}  // namespace farol::demos::city
