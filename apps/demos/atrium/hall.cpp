// The atrium's architecture.

#include <cmath>

#include "demos/atrium/atrium.hpp"
#include "demos/random.hpp"
#include "demos/shapes.hpp"

namespace farol::demos::atrium {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float cornice_height = 0.55F;
constexpr float gallery_spring = 9.3F;
constexpr vec3 green_marble{0.05F, 0.1F, 0.1F};
constexpr vec3 red_marble{0.3F, 0.105F, 0.08F};
constexpr vec3 cream_marble{0.7F, 0.68F, 0.64F};

Prop column(const Palette& palette, vec3 shaft_color, float height, float radius) {
  const glm::mat4 size = scaled(radius);
  const glm::mat4 top = at(0, height, 0) * size;
  const Profile base{{1.3F, 0.5F},   {1.42F, 0.58F}, {1.42F, 0.7F}, {1.3F, 0.78F},
                     {1.14F, 0.82F}, {1.14F, 0.92F}, {1.22F, 1},    {1, 1.12F}};
  const Profile capital{{0.85F, -2},    {1, -1.92F},    {0.88F, -1.8F}, {0.92F, -1.4F},
                        {1.16F, -1.1F}, {0.98F, -1.1F}, {1.1F, -0.75F}, {1.45F, -0.4F}};
  const Profile abacus{{-0.5F, -0.4F}, {0, -0.4F}, {0, -0.25F}, {0.14F, -0.12F}, {0.14F, 0}, {-1, 0}};
  Prop prop;
  prop.add(palette.trim, block(3 * radius, 0.5F * radius, 3 * radius));
  prop.add(palette.brass, lathe(base, 24), size);
  prop.add(palette.marble,
           tinted(lathe({{radius, radius}, {0.98F * radius, 0.4F * height}, {0.85F * radius, height - radius}}, 20),
                  shaft_color));
  prop.add(palette.brass, lathe(capital, 24), top);
  prop.add(palette.trim, frame(abacus, vec2(1.45F)), top);
  return prop;
}

/// An arch in its wall, with a stepped band round it and a keystone.
Prop arch(const Palette& palette, float width, float height, float radius, float band) {
  const float face = wall_face;
  Prop prop;
  prop.add(palette.ashlar, arch_wall(width, height, 2 * face, radius));
  prop.add(palette.trim, arch_moulding({{radius + band, face},
                                        {radius + band, face + 0.1F},
                                        {radius + 0.75F * band, face + 0.1F},
                                        {radius + 0.65F * band, face + 0.055F},
                                        {radius + 0.3F * band, face + 0.055F},
                                        {radius + 0.3F * band, face + 0.025F},
                                        {radius - 0.02F, face + 0.025F},
                                        {radius - 0.02F, face - 0.15F}}));
  prop.add(palette.trim, frame({{-0.1F, 0}, {0, 0}, {0.06F, 1.5F * band}}, {0.35F * band, 0.13F}),
           at(0, radius - 0.08F, face));
  return prop;
}

/// Its top is at y = 0.
Prop cornice(const Palette& palette) {
  const Profile profile{{0, -cornice_height},
                        {0.07F, -cornice_height},
                        {0.07F, -0.45F},
                        {0.12F, -0.42F},
                        {0.12F, -0.24F},
                        {0.42F, -0.24F},
                        {0.42F, -0.14F},
                        {0.5F, -0.1F},
                        {0.56F, -0.03F},
                        {0.56F, 0},
                        {0, 0}};
  Prop prop;
  prop.add(palette.trim, moulding(profile, bay_width), at(0, 0, wall_face));
  for (const float x : spread(14, -half_bay, half_bay)) {
    prop.add(palette.trim, block(0.16F, 0.16F, 0.22F), at(x, -0.4F, wall_face + 0.23F));
  }
  return prop;
}

Prop balustrade(const Palette& palette) {
  const Mesh baluster = lathe(
      {{0.06F, 0}, {0.035F, 0.1F}, {0.08F, 0.22F}, {0.075F, 0.34F}, {0.035F, 0.58F}, {0.035F, 0.72F}, {0.065F, 0.85F}},
      6);
  Prop prop;
  for (const float x : spread(18, -half_bay, half_bay)) prop.add(palette.trim, baluster, at(x, 0, 0));
  prop.add(palette.trim, block(bay_width, 0.11F, 0.24F), at(0, railing_height - 0.11F, 0));
  return prop;
}

/// A round-headed window that stands on the origin.
Prop window(const Palette& palette, float radius, float spring) {
  const Profile surround{{radius + 0.2F, 0}, {radius + 0.2F, 0.12F}, {radius, 0.08F}, {radius, 0}};
  Prop prop;
  Mesh glazing = panel({-radius, 0}, {radius, spring});
  append(glazing, arch_moulding({{radius, 0}, {0, 0}}, 12), at(0, spring, 0));
  for (std::size_t index = 0; index < glazing.uv0.size(); ++index) glazing.uv0[index] = glazing.positions[index];
  prop.add(palette.night_window, glazing, at(0, 0, 0.03F));
  prop.add(palette.trim, arch_moulding(surround, 12), at(0, spring, 0));
  for (const float side : {-1.0F, 1.0F})
    prop.add(palette.trim, block(0.2F, spring, 0.24F), at(side * (radius + 0.1F), 0, 0));
  prop.add(palette.trim, block(0.08F, spring + radius, 0.16F));
  prop.add(palette.trim, block(2 * radius, 0.08F, 0.14F), at(0, spring, 0));
  prop.add(palette.trim, block(2 * radius + 0.6F, 0.14F, 0.4F), at(0, -0.14F, 0));
  return prop;
}

Prop lower_bay(const Palette& palette) {
  Prop prop;
  prop.add(column(palette, red_marble, arcade_spring, 0.33F), at(-half_bay, 0, 0));
  prop.add(arch(palette, bay_width, gallery_floor - arcade_spring, arcade_radius, 0.36F), at(0, arcade_spring, 0));
  prop.add(cornice(palette), at(0, gallery_floor, 0));
  const glm::mat4 spandrel = at(-half_bay, 5.75F, wall_face) * turn_x(90);
  prop.add(palette.brass, torus(0.34F, 0.05F, 28, 6), spandrel);
  prop.add(palette.marble, tinted(lathe({{0.34F, 0.01F}, {0.2F, 0.05F}, {0, 0.07F}}, 16), green_marble), spandrel);

  const glm::mat4 back_wall = at(0, 0, -aisle_depth);
  prop.add(palette.ashlar, panel({-half_bay, 0}, {half_bay, gallery_floor}), back_wall);
  prop.add(palette.marble, tinted(block(bay_width, 0.9F, 0.12F), green_marble), back_wall);
  prop.add(window(palette, 0.95F, 2.7F), back_wall * at(0, 1.4F, 0));
  prop.add(palette.trim, block(0.7F, arcade_spring, 0.5F), back_wall * at(-half_bay, 0, 0));
  prop.add(palette.ashlar, arch_wall(aisle_depth - wall_face, gallery_floor - arcade_spring - 0.1F, 0.6F, 1.55F),
           at(-half_bay, arcade_spring, -(aisle_depth + wall_face) / 2) * turn_y(90));
  prop.add(palette.trim,
           box({-half_bay, gallery_floor - 0.3F, -aisle_depth}, {half_bay, gallery_floor, wall_face - 0.01F}));
  return prop;
}

Prop upper_bay(const Palette& palette) {
  const Prop shaft = column(palette, green_marble, gallery_spring - gallery_floor, 0.17F);
  const Prop opening = arch(palette, half_bay, vault_spring - gallery_spring, 0.98F, 0.22F);
  Prop prop;
  for (const float x : {-half_bay, 0.0F}) {
    prop.add(shaft, at(x, gallery_floor, 0.14F));
    prop.add(opening, at(x + half_bay / 2, gallery_spring, 0));
    prop.add(palette.trim, block(0.56F, 0.12F, 2 * wall_face + 0.1F), at(x, gallery_spring - 0.02F, 0));
  }
  prop.add(cornice(palette), at(0, vault_spring, 0));
  prop.add(palette.red_plaster, panel({-half_bay, gallery_floor}, {half_bay, vault_spring}), at(0, 0, -aisle_depth));
  prop.add(palette.red_plaster, box({-half_bay, vault_spring - 0.3F, -aisle_depth}, {half_bay, vault_spring, 0}));
  return prop;
}

/// Opens towards +Y, with its rim at y = 0.
Prop coffer(const Palette& palette, vec2 half_size) {
  Prop prop;
  prop.add(palette.trim,
           frame({{0.02F, 0}, {-0.14F, 0}, {-0.14F, -0.1F}, {-0.22F, -0.1F}, {-0.22F, -0.2F}}, half_size));
  prop.add(palette.brass, frame({{-0.22F, -0.2F}, {-0.3F, -0.28F}}, half_size));
  prop.add(palette.blue_plaster, ground(-half_size, half_size, -0.28F));
  for (const float degrees : {0.0F, 45.0F, 90.0F, 135.0F}) {
    prop.add(palette.gilding, lathe({{0.3F, 0}, {0, 0.1F}}, 4),
             at(0, -0.28F, 0) * turn_y(degrees) * scaled(1, 1, 0.25F));
  }
  return prop;
}

void add_vault(Stage& stage, const Palette& palette) {
  constexpr int coffers_round = 13;
  constexpr int coffers_along = 3 * bays_along;
  Placements coffers;
  for (const float z : spread(coffers_along, 0, -length)) {
    for (const float degrees : spread(coffers_round, 90, 270)) {
      coffers.push_back(at(0, vault_spring, z) * turn_z(degrees) * at(0, -vault_radius, 0));
    }
  }
  stage.place(coffer(palette, vec2(pi * vault_radius / coffers_round, length / coffers_along) / 2.0F), coffers);

  constexpr float outer = vault_radius + 0.1F;
  constexpr float inner = vault_radius - 0.3F;
  Prop rib;
  rib.add(palette.trim, arch_moulding({{outer, 0.3F},
                                       {inner + 0.1F, 0.3F},
                                       {inner + 0.1F, 0.2F},
                                       {inner, 0.2F},
                                       {inner, -0.2F},
                                       {inner + 0.1F, -0.2F},
                                       {inner + 0.1F, -0.3F},
                                       {outer, -0.3F}},
                                      40));
  Placements ribs;
  for (int bay = 0; bay <= bays_along; ++bay) ribs.push_back(at(0, vault_spring, -bay * bay_width));
  stage.place(rib, ribs);
}

/// The wall that closes the vault, with its rose window.
Prop lunette(const Palette& palette) {
  constexpr float radius = 2.75F;
  const glm::mat4 rose = at(0, 3.35F, 0.05F) * turn_x(90);
  Mesh glazing = lathe({{radius, 0}, {0, 0}}, 48);
  for (std::size_t index = 0; index < glazing.uv0.size(); ++index) {
    glazing.uv0[index] = vec2(glazing.positions[index].x, glazing.positions[index].z) / (2 * radius) + 0.5F;
  }
  Prop prop;
  prop.add(palette.ashlar, panel({-half_width, 0}, {half_width, half_width}));
  prop.add(palette.rose_window, glazing, rose);
  prop.add(palette.trim, lathe({{radius + 0.45F, 0}, {radius + 0.4F, 0.25F}, {radius + 0.2F, 0.25F}, {radius, 0}}, 48),
           rose);
  for (const float share : {0.23F, 0.755F}) prop.add(palette.trim, torus(share * radius, 0.05F, 32, 4), rose);
  for (int spoke = 0; spoke < 12; ++spoke) {
    prop.add(palette.trim, rod({0.23F * radius, 0, 0}, {radius, 0, 0}, 0.04F), rose * turn_y(30.0F * spoke));
  }
  return prop;
}

/// Cream and green squares laid diagonally, each cut from another part of the slab.
Prop pavement(const Palette& palette) {
  constexpr float pitch = 0.625F;  // Half a tile's diagonal.
  constexpr int half_columns = static_cast<int>((half_width + aisle_depth) / pitch) + 1;
  constexpr int margin_rows = static_cast<int>(aisle_depth / pitch) + 1;
  const Mesh tile = quad({vec3(-pitch, 0, 0), {0, 0, pitch}, {pitch, 0, 0}, {0, 0, -pitch}});
  Random random(1);
  Prop prop;
  for (int row = -margin_rows; row <= static_cast<int>(length / pitch) + margin_rows; ++row) {
    const int odd = row & 1;
    for (int column = -half_columns + odd; column <= half_columns; column += 2) {
      const vec3 color = (odd ? green_marble : cream_marble) * random.between(0.85F, 1);
      prop.add(palette.marble, tinted(with_uv_offset(tile, random.between(vec3(0), vec3(3))), color),
               at(column * pitch, 0, -row * pitch));
    }
  }
  return prop;
}

Prop stair(const Palette& palette) {
  Prop prop;
  for (int step = 0; step < stair_steps; ++step) {
    const vec3 edge = step_edge(step);
    const float half = step_half_width(step);
    const float back = step + 1 == stair_steps ? -length : edge.z - stair_tread;
    prop.add(palette.ashlar, box({-half, 0, back}, {half, edge.y - 0.05F, edge.z}));
    prop.add(palette.marble,
             tinted(box({-half - 0.04F, edge.y - 0.05F, back}, {half + 0.04F, edge.y, edge.z + 0.04F}), cream_marble));
    prop.add(palette.carpet, box({-1.3F, edge.y - stair_rise, back}, {1.3F, edge.y + 0.01F, edge.z + 0.05F}));
    prop.add(palette.brass, rod({-1.4F, 0, 0}, {1.4F, 0, 0}, 0.015F), at(edge + vec3(0, 0.03F - stair_rise, 0.07F)));
  }
  return prop;
}

/// Closes the corners where the aisles meet.
Prop shell(const Palette& palette) {
  const vec2 half_size = vec2(half_width, length / 2) + aisle_depth + 0.02F;
  Prop prop;
  prop.add(palette.ashlar, frame({{-aisle_depth, vault_spring}, {0, vault_spring}, {0, 0}}, half_size),
           at(0, 0, -length / 2));
  return prop;
}

}  // namespace

Placements bay_places() {
  Placements places;
  for (const float degrees : {0.0F, 180.0F}) {
    const glm::mat4 half_turn = at(0, 0, -length / 2) * turn_y(degrees);
    for (const float x : spread(bays_across, -half_width, half_width))
      places.push_back(half_turn * at(x, 0, -length / 2));
    for (const float z : spread(bays_along, -length / 2, length / 2)) {
      places.push_back(half_turn * at(-half_width, 0, z) * turn_y(90));
    }
  }
  return places;
}

Placements railing_places() {
  Placements railings;
  for (const glm::mat4& bay : bay_places()) {
    const bool at_stair_head = glm::distance(vec3(bay[3]), vec3(0, 0, -length)) < 1;
    if (!at_stair_head) railings.push_back(bay * at(0, gallery_floor, wall_face + 0.35F));
  }
  return railings;
}

void add_hall(Stage& stage, const Palette& palette) {
  const Placements bays = bay_places();
  stage.place(lower_bay(palette), bays);
  stage.place(upper_bay(palette), bays);

  stage.place(balustrade(palette), railing_places());

  add_vault(stage, palette);
  stage.place(lunette(palette), {at(0, vault_spring, -length + 0.1F), at(0, vault_spring, -0.1F) * turn_y(180)});
  stage.place(pavement(palette));
  stage.place(stair(palette));
  stage.place(shell(palette));
}

}  // namespace farol::demos::atrium
