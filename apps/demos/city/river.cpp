// The water, its embankments and its bridges.

#include <array>

#include "demos/city/city.hpp"
#include "demos/lamps.hpp"
#include "demos/materials.hpp"
#include "demos/random.hpp"
#include "demos/shapes.hpp"

namespace farol::demos::city {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float half_span = river_rows * block_pitch / 2;
constexpr float middle_z = -first_river_row * block_pitch - half_span;
constexpr float water_level = -7;
constexpr float quay_width = 15;  // Half a road, and a walk.

/// One block's length of it, along X, with the water towards +Z.
Prop embankment(const Palette& palette, Random& random) {
  constexpr std::array<vec3, 6> colors{
      {filament_color, flame_color, sodium_color, filament_color, filament_color, {0.3F, 0.7F, 1}}};
  constexpr float half = block_pitch / 2;
  Prop prop;
  prop.add(palette.road, ground({0, 0}, {block_pitch, quay_width}), at(-half, 0, 0));
  prop.add(palette.stone, tinted(box({-half, water_level, quay_width - 0.6F}, {half, 0.05F, quay_width}), vec3(0.4F)));
  // Clear of the crossings, where a bridge may land.
  for (const float x : spread(5, road_half_width - half, half - road_half_width)) {
    for (int bough = 0; bough < 3; ++bough) {
      const vec3 offset = random.between(vec3(-2.2F, -1, -1), vec3(2.2F, 1.5F, 1));
      prop.add(palette.foliage, sphere(random.between(1.5F, 2.4F), 6), at(vec3(x, 4, quay_width - 4.5F) + offset));
    }
  }
  for (const float x : spread(5, road_half_width / 2 - half, half - road_half_width / 2)) {
    const vec3 head{x, 5, quay_width + 2};
    prop.add(palette.steel, rod({head.x, 0, quay_width}, head, 0.12F, 3));
    prop.add(bulb(palette.festoon_glow, 0.4F, {.color = random.pick(colors), .candela = 700, .range = 75}),
             at(head + vec3(0, 0.4F, 0.15F)));
  }
  return prop;
}

/// A road across the river, along X.
Prop deck(const Palette& palette, int seed) {
  constexpr float half_width = road_half_width + 1.5F;
  Prop prop = traffic(palette, 2 * half_span, seed, true);
  for (const float degrees : {0.0F, 180.0F}) {
    Prop side;
    side.add(palette.roofing,
             tinted(box({road_half_width - half_span, -1.2F, 0}, {half_span - road_half_width, 0.1F, half_width}),
                    vec3(0.45F)));
    side.add(palette.stone, block(2 * (half_span - quay_width), 1.1F, 0.4F), at(0, 0, half_width));
    for (const float x : spread(6, quay_width - half_span, half_span - quay_width)) {
      side.add(street_lamp(palette, true), at(x, 0, half_width - 0.5F) * turn_y(180));
    }
    prop.add(side, turn_y(degrees));
  }
  return prop;
}

Prop suspension_bridge(const Palette& palette) {
  constexpr float tower_x = 40;
  constexpr float tower_height = 36;
  constexpr float cable_z = road_half_width + 2.5F;
  constexpr float spring = tower_height - 13;
  Prop tower;
  tower.add(palette.stone, arch_wall(2 * cable_z, tower_height - spring, 3.5F, cable_z - 2),
            at(0, spring, 0) * turn_y(90));
  tower.add(palette.stone, block(5.5F, 1.2F, 2 * cable_z + 5), at(0, tower_height, 0));
  for (const float z : {-cable_z, cable_z}) {
    tower.add(palette.stone,
              frame({{1, water_level}, {1, 0}, {0.3F, 1}, {0, tower_height + 2}, {-2, tower_height + 7}}, vec2(2)),
              at(0, 0, z));
    for (const float x : {-9.0F, 9.0F}) {
      tower.add(soft_spot({.position = {x, 2, 1.7F * z}, .color = {1, 0.62F, 0.28F}, .candela = 14'000, .range = 55},
                          {-x, 30, -0.6F * z}, 35));
    }
  }

  Prop prop = deck(palette, 1);
  const Prop pearl = bulb(palette.white_glow, 0.42F, {.color = {0.7F, 0.85F, 1}, .candela = 60, .range = 22});
  constexpr float sag = tower_height - 8;
  for (const float z : {-cable_z, cable_z}) {
    prop.add(festoon({{-tower_x, tower_height, z}, {tower_x, tower_height, z}, sag, 26, 0.25F}, palette.steel, pearl));
    for (const float x : spread(13, -tower_x, tower_x)) {
      const float cable_height = tower_height - sag * (1 - x * x / (tower_x * tower_x));
      prop.add(palette.stone, rod({x, 0, z}, {x, cable_height, z}, 0.12F, 3));
    }
    for (const float side : {-1.0F, 1.0F}) {
      prop.add(festoon({{side * tower_x, tower_height, z}, {side * (half_span - road_half_width), 0, z}, 4, 10, 0.25F},
                       palette.steel, pearl));
    }
  }
  prop.add(tower, {at(-tower_x, 0, 0), at(tower_x, 0, 0)});
  return prop;
}

Prop arch_bridge(const Palette& palette) {
  constexpr int arches = 5;
  constexpr float half_length = half_span - quay_width;
  constexpr float arch_width = 2 * half_length / arches;
  Prop prop = deck(palette, 2);
  for (const float x : spread(arches, -half_length, half_length)) {
    prop.add(palette.stone,
             arch_wall(arch_width, -2 * water_level - 1, 2 * road_half_width + 3.4F, arch_width / 2 - 1.5F),
             at(x, water_level, 0) * scaled(1, 0.5F, 1));
    for (const float z : {-15.0F, 15.0F}) {
      prop.add(
          PointLight{.position = {x, water_level + 2.5F, z}, .color = {0.1F, 0.45F, 1}, .candela = 900, .range = 35});
    }
  }
  return prop;
}

}  // namespace

void add_river(Stage& stage, const Palette& palette) {
  Prop water;
  water.add(palette.water, ground({first_column * block_pitch, -half_span},
                                  {(last_column + 1) * block_pitch, half_span}, water_level));
  stage.place(water, {at(0, 0, middle_z)});

  Random random(6);
  std::array<Placements, 4> banks;
  for (int column = first_column; column <= last_column; ++column) {
    for (const float degrees : {0.0F, 180.0F}) {
      random.pick(banks).push_back(at((column + 0.5F) * block_pitch, 0, middle_z) * turn_y(degrees) *
                                   at(0, 0, -half_span));
    }
  }
  for (const Placements& places : banks) stage.place(embankment(palette, random), places);

  const auto crossing = [](int column) { return at(column * block_pitch, 0, middle_z) * turn_y(90); };
  stage.place(suspension_bridge(palette), {crossing(-2)});
  stage.place(arch_bridge(palette), {crossing(-6), crossing(1), crossing(-11)});
}

}  // namespace farol::demos::city
