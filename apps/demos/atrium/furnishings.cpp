// The atrium's lamps, and the armillary sphere that they show off.

#include <cmath>

#include "demos/atrium/atrium.hpp"
#include "demos/lamps.hpp"
#include "demos/materials.hpp"
#include "demos/random.hpp"
#include "demos/shapes.hpp"

namespace farol::demos::atrium {
namespace {

using glm::vec3;

constexpr vec3 up{0, 1, 0};
constexpr vec3 armillary_position{0, 0, -12.5F};

/// Stands on the origin.
Prop candle(const Palette& palette, float radius, float height, float candela, float range) {
  const float wick = height + 0.05F;
  Prop prop;
  prop.add(palette.wax, lathe({{radius, 0}, {radius, height}, {0, height}}, radius > 0.03F ? 8 : 4));
  prop.add(palette.flame, lathe({{0, -0.045F}, {0.02F, -0.015F}, {0, 0.06F}}, 5), at(0, wick, 0));
  prop.add(PointLight{.position = wick * up, .color = flame_color, .candela = candela, .range = range});
  return prop;
}

/// Hangs `drop` metres below its hook, with its widest ring at the origin.
Prop chandelier(const Palette& palette, float drop) {
  struct Tier {
    int candles;
    float radius, height;
  };
  const Prop taper = candle(palette, 0.018F, 0.22F, 3, 4);
  Prop pendant;
  pendant.add(palette.steel, lathe({{0, -0.3F}, {0.035F, -0.2F}, {0, -0.03F}}, 4));
  Prop prop;
  for (const Tier tier : {Tier{24, 1.25F, 0}, Tier{16, 0.85F, 0.55F}, Tier{8, 0.45F, 1.1F}}) {
    prop.add(palette.brass, torus(tier.radius, 0.04F, 24, 6), at(0, tier.height, 0));
    prop.add(taper, around(tier.candles, tier.radius, tier.height));
    prop.add(pendant, around(2 * tier.candles, tier.radius, tier.height));
  }
  for (const glm::mat4& rim : around(6, 1.25F, 0)) {
    prop.add(palette.brass, rod(rim[3], 1.75F * up, 0.012F, 3));
    prop.add(palette.brass, rod(rim[3], -0.6F * up, 0.012F, 3));
  }
  prop.add(palette.brass, sphere(0.13F, 10), at(-0.65F * up));
  prop.add(palette.iron, rod(1.7F * up, drop * up, 0.018F));
  // The candles have a short range. This light imitates their combined effect on the walls and the floor.
  prop.add(PointLight{.position = -1.2F * up, .color = filament_color, .candela = 170, .range = 13});
  return prop;
}

/// A glowing globe inside a clear one, on a brass standard.
Prop standard_lamp(const Palette& palette, float height, float radius, float candela, float range) {
  const float neck = height - radius;
  Prop prop;
  prop.add(palette.brass, lathe({{radius, 0},
                                 {0.9F * radius, 0.05F},
                                 {0.3F * radius, 0.12F},
                                 {0.02F, 0.3F * neck},
                                 {0.02F, neck - 0.08F},
                                 {0.45F * radius, neck + 0.02F},
                                 {0, neck + 0.02F}},
                                10));
  prop.add(palette.glass, sphere(radius, 32), at(height * up));
  prop.add(bulb(palette.filament, 0.28F * radius, {.color = filament_color, .candela = candela, .range = range}),
           at(height * up));
  return prop;
}

Prop bay_lamps(const Palette& palette) {
  Prop prop;
  const Prop bead = bulb(palette.filament, 0.03F, {.color = filament_color, .candela = 2.6F, .range = 2.6F});
  prop.add(festoon({{-half_bay, gallery_floor - 0.3F, 1}, {half_bay, gallery_floor - 0.3F, 1}, 0.7F, 11}, palette.iron,
                   bead));

  // Uplights graze each pier, and fill the vault with blue from behind the cornice.
  prop.add(soft_spot({.position = {-half_bay, 0.1F, 1.2F}, .color = filament_color, .candela = 600, .range = 8},
                     {0, 1, -0.25F}, 30));
  for (const float x : spread(2, -half_bay, half_bay)) {
    prop.add(soft_spot({.position = {x, vault_spring + 0.1F, 1.5F}, .color = moon_color, .candela = 400, .range = 11},
                       {0, 1, 0.25F}, 80));
    prop.add(bulb(palette.opal, 0.11F, {.color = flame_color, .candela = 85, .range = 5}), at(x, 9.3F, -1.5F));
    prop.add(palette.iron, rod({x, 9.3F, -1.5F}, {x, vault_spring, -1.5F}, 0.01F, 3));
  }
  prop.add(PointLight{.position = {0, 3.4F, 1.3F - aisle_depth}, .color = moon_color, .candela = 60, .range = 6.5F});
  return prop;
}

Prop armillary(const Palette& palette) {
  constexpr float radius = 1.55F;
  const Profile plinth{{2.3F, 0},     {2.3F, 0.14F}, {1.9F, 0.14F}, {1.9F, 0.28F},  {0.8F, 0.28F}, {0.8F, 0.4F},
                       {0.62F, 0.5F}, {0.55F, 0.9F}, {0.72F, 1},    {0.72F, 1.08F}, {0, 1.08F}};
  const Profile stem{{0.5F, 1.08F}, {0.42F, 1.16F}, {0.2F, 1.26F}, {0.12F, 1.42F}, {0.2F, 1.56F}, {0, 1.6F}};
  const glm::mat4 center = at(0, 1.55F + radius, 0);
  const glm::mat4 tilted = center * turn_y(25) * turn_z(-24);
  Prop prop;
  prop.add(palette.marble, tinted(lathe(plinth, 48), {0.6F, 0.55F, 0.47F}));
  prop.add(palette.brass, lathe(stem, 24));
  const auto hoop = [&](MaterialHandle material, float share, float breadth, const glm::mat4& pose) {
    prop.add(material, torus(share * radius, 0.035F, 64), pose * scaled(1, breadth, 1));
  };
  hoop(palette.brass, 1, 2.5F, center * turn_y(25) * turn_x(90));
  hoop(palette.brass, 0.95F, 2, tilted);
  for (const float degrees : {50.0F, 130.0F}) hoop(palette.brass, 0.9F, 1.5F, tilted * turn_y(degrees) * turn_x(90));
  for (const float side : {-1.0F, 1.0F}) hoop(palette.steel, 0.68F, 1, tilted * at(0, side * 0.59F * radius, 0));
  hoop(palette.brass, 0.84F, 4.5F, tilted * turn_x(32) * turn_z(40));
  // The axis ends at the globe, or it would wall in the lamp.
  prop.add(palette.steel, rod(-1.15F * radius * up, -0.23F * up, 0.025F, 8), tilted);
  prop.add(palette.steel, rod(0.23F * up, 1.3F * radius * up, 0.025F, 8), tilted);
  for (const glm::mat4& orbit : around(5, 0.62F * radius, 0))
    prop.add(palette.steel, sphere(0.12F, 16), tilted * orbit);
  prop.add(palette.opal, sphere(0.24F, 24), center);
  prop.add(palette.glass, sphere(0.55F, 32), center);
  prop.add(PointLight{.position = center[3], .color = filament_color, .candela = 70, .range = 12});
  prop.add(candle(palette, 0.04F, 0.16F, 1.5F, 4.5F), around(28, 2.1F, 0.14F));
  for (const glm::mat4& spot : around(5, 3.2F, 0.2F)) {
    prop.add(
        soft_spot({.position = spot[3], .color = filament_color, .candela = 500, .range = 7}, center[3] - spot[3], 30));
  }
  return prop;
}

/// Up both sides of the stair, in a huddle at the foot of each pier, and along the gallery's rail.
void add_candles(Stage& stage, const Palette& palette) {
  Random random(2);
  Placements places;
  const auto stand = [&](vec3 position) { places.push_back(at(position) * scaled(1, random.between(0.6F, 1.5F), 1)); };
  for (int step = 0; step < stair_steps; ++step) {
    for (const float side : {-1.0F, 1.0F})
      stand(step_edge(step) + vec3(side * (step_half_width(step) - 0.2F), 0, -0.1F));
  }
  for (const glm::mat4& bay : bay_places()) {
    for (const float degrees : spread(5, -170, -10)) {
      stand((bay * at(-half_bay, 0, 0.2F) * turn_y(degrees) * at(random.between(0.65F, 1.1F), 0, 0))[3]);
    }
  }
  for (const glm::mat4& railing : railing_places()) {
    for (const float x : spread(6, -half_bay, half_bay)) stand(transform_point(railing, {x, railing_height, 0}));
  }
  stage.place(candle(palette, 0.045F, 0.25F, 2.2F, 4), places);
}

}  // namespace

void add_furnishings(Stage& stage, const Palette& palette) {
  stage.place(bay_lamps(palette), bay_places());
  stage.place(armillary(palette), {at(armillary_position)});
  add_candles(stage, palette);

  constexpr float chandelier_x = 3.5F;
  constexpr float chandelier_y = 8.6F;
  const float hook_y = vault_spring + std::sqrt(vault_radius * vault_radius - chandelier_x * chandelier_x);
  Placements chandeliers;
  Placements standards;
  for (const float side : {-1.0F, 1.0F}) {
    for (const float bay : {3.0F, 5.0F, 7.0F})
      chandeliers.push_back(at(side * chandelier_x, chandelier_y, -bay * bay_width));
    for (const float z : spread(5, -bay_width, -6 * bay_width)) standards.push_back(at(side * 5.7F, 0, z));
  }
  // Pools of light on the stair and round the armillary.
  for (const int step : {4, 16, 28}) {
    stage.add(
        soft_spot({.position = step_edge(step) + vec3(0, 6, 3), .color = filament_color, .candela = 1500, .range = 12},
                  {0, -2, -1}, 42));
  }
  stage.add(soft_spot(
      {.position = armillary_position + 11.0F * up, .color = filament_color, .candela = 2600, .range = 18}, -up, 40));
  stage.place(chandelier(palette, hook_y - chandelier_y), chandeliers);
  stage.place(standard_lamp(palette, 2.1F, 0.24F, 32, 11), standards);
}

}  // namespace farol::demos::atrium
