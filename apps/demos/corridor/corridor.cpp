#include "demos/corridor/corridor.hpp"

#include <cmath>
#include <utility>

#include "demos/lamps.hpp"
#include "demos/materials.hpp"
#include "demos/shapes.hpp"
#include "demos/textures.hpp"

namespace farol::demos::corridor {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float gate_pitch = 2.5F;
constexpr int gate_count = static_cast<int>(length / gate_pitch);
constexpr float post_x = 1.95F;
constexpr float tie_height = 3.2F;
constexpr float lintel_height = 3.8F;

struct Palette {
  MaterialHandle vermilion, black, gold, paving, granite, round_paper, flat_paper;
};

/// Paper with a flame behind its middle, darker at each rib.
Material lit_paper(Stage& stage, vec2 size_metres, glm::vec2 ribs, float nits) {
  const Texture glow = paint(stage, 128, size_metres, [&](vec2 uv) {
    const float core = std::pow(std::sin(pi * uv.y), 3.0F);
    const vec2 to_rib = glm::abs(glm::fract(uv * ribs + 0.5F) - 0.5F);
    const float shade = (ribs.x > 0 && to_rib.x < 0.04F) || to_rib.y < 0.012F * ribs.y ? 0.4F : 1;
    return glm::vec4(shade * glm::mix(vec3(0.16F, 0.035F, 0.003F), vec3(1, 0.56F, 0.12F), core), 1);
  });
  return {.base_color = {0.03F, 0.02F, 0.01F, 1}, .emissive = vec3(nits), .emissive_texture = glow};
}

/// A beam along X whose ends sweep upwards.
Mesh swept_beam(float half_length, float height, float depth) {
  constexpr int pieces = 6;
  Mesh mesh;
  for (const float x : spread(pieces, -half_length, half_length)) {
    append(mesh, block(2 * half_length / pieces, height, depth), at(x, 0, 0));
  }
  for (vec3& point : mesh.positions) {
    point.x *= 1 + 0.12F * point.y;
    point.y += 0.012F * std::abs(point.x * point.x * point.x);
  }
  return mesh;
}

Prop gate(const Palette& palette) {
  Prop post;
  post.add(palette.vermilion, lathe({{0.1F, 0.5F}, {0.085F, lintel_height + 0.1F}}, 14));
  post.add(palette.black, lathe({{0.125F, 0}, {0.12F, 0.55F}}, 14));
  post.add(palette.gold, lathe({{0.128F, 0.55F}, {0.128F, 0.59F}, {0.09F, 0.6F}}, 14));
  Prop prop;
  for (const float side : {-1.0F, 1.0F}) {
    prop.add(post, at(side * post_x, 0, 0) * turn_z(side * 1.5F));
    prop.add(palette.black, block(0.42F, 0.04F, 0.1F), at(side * (post_x - 0.08F), tie_height + 0.17F, 0));
  }
  prop.add(palette.vermilion, block(2 * post_x + 0.8F, 0.17F, 0.08F), at(0, tie_height, 0));
  prop.add(palette.vermilion, block(0.16F, lintel_height - tie_height, 0.07F), at(0, tie_height + 0.01F, 0));
  prop.add(palette.vermilion, swept_beam(post_x + 0.55F, 0.17F, 0.18F), at(0, lintel_height, 0));
  prop.add(palette.black, swept_beam(post_x + 0.7F, 0.1F, 0.3F), at(0, lintel_height + 0.17F, 0));
  return prop;
}

constexpr float round_lantern_radius = 0.17F;
constexpr float round_lantern_degrees = 62;

/// Hangs from the origin.
Prop round_lantern(const Palette& palette) {
  const glm::mat4 body = at(0, -0.42F, 0) * scaled(1, 1.3F, 1);
  Prop prop;
  prop.add(palette.round_paper,
           lathe(arc({0, 0}, round_lantern_radius, -round_lantern_degrees, round_lantern_degrees, 8), 18), body);
  for (const float y : {-0.175F, 0.145F})
    prop.add(palette.black, lathe({{0, 0}, {0.085F, 0}, {0.085F, 0.03F}}, 8), body * at(0, y, 0));
  prop.add(palette.black, rod({0, 0, 0}, {0, -0.22F, 0}, 0.006F, 3));
  prop.add(PointLight{.position = body[3], .color = filament_color, .candela = 7, .range = 6});
  return prop;
}

constexpr vec2 floor_lantern_paper{0.2F, 0.32F};

/// Paper in a wooden frame, under a little roof.
Prop floor_lantern(const Palette& palette) {
  constexpr float half = floor_lantern_paper.x / 2;
  constexpr float foot = 0.1F;
  constexpr float eaves = foot + floor_lantern_paper.y;
  Prop prop;
  prop.add(palette.flat_paper, frame({{0, 0}, {0, floor_lantern_paper.y}}, vec2(half)), at(0, foot, 0));
  for (const glm::mat4& corner : around(4, half * std::sqrt(2.0F), 0)) {
    prop.add(palette.black, rod({0, 0, 0}, {0, eaves, 0}, 0.014F, 4), corner);
  }
  prop.add(palette.black, frame({{0.01F, foot - 0.02F}, {0.01F, foot + 0.01F}}, vec2(half)));
  prop.add(palette.black, frame({{0.06F, eaves}, {0.06F, eaves + 0.015F}, {-half, eaves + 0.08F}}, vec2(half)));
  prop.add(PointLight{.position = {0, 0.3F, 0}, .color = flame_color, .candela = 5, .range = 5});
  return prop;
}

/// One gate, with its stretch of path.
Prop span(const Palette& palette) {
  Prop prop = gate(palette);
  const Prop hanging = round_lantern(palette);
  const Prop standing = floor_lantern(palette);
  for (const float side : {-1.0F, 1.0F}) {
    prop.add(hanging, at(side * 1.25F, tie_height, 0));
    prop.add(standing, at(side * (post_x - 0.2F), 0, -gate_pitch / 2));
    for (const float z : spread(2, -gate_pitch / 2, gate_pitch / 2)) {
      prop.add(palette.granite,
               frame({{0, 0}, {0, 0.08F}, {-0.025F, 0.11F}, {-0.12F, 0.11F}}, {0.12F, gate_pitch / 4 - 0.01F}),
               at(side * path_half_width, 0, z));
    }
  }
  return prop;
}

}  // namespace

Result<Demo> make() {
  Stage stage;
  const Material lacquer = mottled(stage, 1, 0.0012F, 0.2F, 0.36F);
  const Material flagstones = masonry(stage, {.stone_metres = {0.85F, 0.5F},
                                              .joint_metres = 0.03F,
                                              .relief_metres = 0.009F,
                                              .tone_spread = 0.5F,
                                              .wetness = 0.7F});
  const float paper_height = round_lantern_radius * glm::radians(2 * round_lantern_degrees);
  const Palette palette{.vermilion = stage.add(colored(lacquer, {0.72F, 0.075F, 0.02F})),
                        .black = stage.add(plain(vec3(0.012F), 0.35F)),
                        .gold = stage.add(metal({0.95F, 0.7F, 0.3F}, 0.4F)),
                        .paving = stage.add(colored(flagstones, {0.15F, 0.17F, 0.2F})),
                        .granite = stage.add(colored(mottled(stage, 0.6F, 0.006F, 0.5F, 0.7F), vec3(0.25F))),
                        .round_paper = stage.add(lit_paper(stage, {1, paper_height}, {0, 13}, 13)),
                        .flat_paper = stage.add(lit_paper(stage, floor_lantern_paper, {2, 3}, 11))};
  Placements gates;
  for (const float z : spread(gate_count, 0, -length)) gates.push_back(at(0, 0, z));
  stage.place(span(palette), gates);

  Prop path;
  path.add(palette.paving, ground({-path_half_width, -length}, {path_half_width, 0}));
  stage.place(path);
  add_grove(stage);

  const Camera camera =
      look_at({0.6F, 1.35F, -0.8F}, {-3.4F, 3.35F, -21}, Perspective{.vertical_fov = glm::radians(56.0F)});
  return std::move(stage).finish(camera, {.exposure = 0.3F, .bloom = 0.1F, .ambient_nits = 0.03F});
}

}  // namespace farol::demos::corridor
