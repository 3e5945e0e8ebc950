// What grows beside the corridor, and the lights among it.

#include <algorithm>
#include <cmath>

#include "demos/corridor/corridor.hpp"
#include "demos/lamps.hpp"
#include "demos/materials.hpp"
#include "demos/random.hpp"
#include "demos/shapes.hpp"
#include "demos/sky.hpp"
#include "demos/textures.hpp"

namespace farol::demos::corridor {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float grove_half_width = 17;
constexpr float stalk_radius = 0.05F;

Material bamboo(Stage& stage) {
  return bake(stage, 128, {2 * pi * stalk_radius, 0.5F}, [](vec2 uv) {
    const float from_node = std::abs(uv.y - 0.5F);
    const float ring = 1 - glm::smoothstep(0.0F, 0.035F, from_node);
    const float bloom = 1 - glm::smoothstep(0.03F, 0.14F, from_node);
    const vec3 skin = vec3(0.2F, 0.36F, 0.17F) * (0.7F + 0.6F * noise(uv, {16, 1}, 2, 1));
    return SurfacePoint{.color = glm::mix(skin, vec3(0.5F, 0.55F, 0.42F), 0.6F * bloom) * (1 - 0.85F * ring),
                        .roughness = 0.4F,
                        .height_metres = 0.004F * ring};
  });
}

/// A stem up the middle of a unit square, with narrow leaves on both sides.
Material frond(Stage& stage) {
  const Texture leaves = paint(stage, 256, vec2(1), [](vec2 uv) {
    const float across = 2 * std::abs(uv.x - 0.5F);
    const float along = 1 - uv.y - 0.16F * across;
    const float reach = std::sin(pi * std::pow(std::clamp(along / 0.95F, 0.0F, 1.0F), 0.7F));
    const float off_midrib = 2 * std::abs(glm::fract(13 * along) - 0.5F);
    const bool solid = across < 0.018F || (across < reach && off_midrib < 0.8F * std::sqrt(1 - across / reach));
    return glm::vec4(vec3(0.13F, 0.32F, 0.1F) * (0.7F + 0.5F * off_midrib), solid ? 1 : 0);
  });
  return {.roughness = 0.55F, .base_color_texture = leaves, .alpha_mode = AlphaMode::mask, .double_sided = true};
}

/// Fronds that arch outwards from the origin.
Prop fern(MaterialHandle leaves, Random& random) {
  constexpr int pieces = 3;
  Prop prop;
  for (const float heading : spread(7, 0, 360)) {
    glm::mat4 joint = turn_y(heading + random.between(-20, 20));
    joint = joint * turn_x(random.between(10, 35)) * scaled(0.3F);
    for (int piece = 0; piece < pieces; ++piece) {
      Mesh blade = panel({-0.5F, 0}, {0.5F, 1});
      for (vec2& uv : blade.uv0) uv = {uv.x + 0.5F, 1 + (uv.y - piece) / pieces};
      prop.add(leaves, blade, joint);
      joint = joint * at(0, 1, 0) * turn_x(32);
    }
  }
  return prop;
}

/// A point to either side of the path. They thin out with distance along it, as the nearer ones hide the rest.
vec3 beside_path(Random& random, float nearest, float farthest) {
  const float side = random.chance(0.5F) ? 1 : -1;
  const vec3 share = random.between(vec3(0), vec3(1));
  return {side * glm::mix(nearest, farthest, share.x), 0, -length * share.y * (0.15F + 0.85F * share.y)};
}

}  // namespace

void add_grove(Stage& stage) {
  Random random(3);
  Prop moss;
  moss.add(stage.add(colored(mottled(stage, 2.5F, 0.09F, 0.7F, 0.85F), {0.07F, 0.13F, 0.06F})),
           ground({-4 * grove_half_width, -length}, {4 * grove_half_width, 0}, -0.02F));
  stage.place(moss);

  Prop stalk;
  stalk.add(stage.add(bamboo(stage)), lathe({{stalk_radius, 0}, {0.5F * stalk_radius, 19}}, 7));
  Placements stalks(3600);
  for (glm::mat4& place : stalks) {
    const vec3 lean = random.between(vec3(-3.5F), vec3(3.5F));
    const vec3 size = random.between(vec3(0.6F, 0.8F, 0), vec3(1.3F, 1.2F, 0));
    place = at(beside_path(random, path_half_width + 0.9F, grove_half_width)) * turn_x(lean.x) * turn_z(lean.z) *
            scaled(size.x, size.y, size.x);
  }
  stage.place(stalk, stalks);

  Placements ferns(1100);
  for (glm::mat4& place : ferns) {
    const float heading = random.between(0, 360);
    const float size = random.between(0.7F, 1.4F);
    place = at(beside_path(random, path_half_width + 0.5F, 7)) * turn_y(heading) * scaled(size);
  }
  stage.place(fern(stage.add(frond(stage)), random), ferns);

  for (const float z : spread(80, 0, -length)) {
    for (const float x : {-13.0F, -8.5F, -4.4F, 4.4F, 8.5F, 13.0F}) {
      const vec3 position = vec3(x, 1.1F, z) + random.between(vec3(-0.8F, 0, -1.5F), vec3(0.8F, 0, 1.5F));
      const vec3 color = glm::mix(vec3(0.25F, 0.9F, 0.9F), vec3(0.1F, 0.3F, 1), std::abs(x) / 13);
      stage.add(soft_spot({.position = position, .color = color, .candela = 60, .range = 8}, {0, 1, 0}, 150));
    }
  }

  constexpr vec3 firefly_color{0.75F, 1, 0.2F};
  Prop firefly;
  firefly.add(stage.add(glowing(firefly_color, 45)), sphere(0.014F, 6));
  firefly.add(PointLight{.color = firefly_color, .candela = 0.12F, .range = 1.2F});
  Placements fireflies(1100);
  for (glm::mat4& place : fireflies) {
    const float height = random.between(0.3F, 2.8F);
    place = at(0, height, 0) * at(beside_path(random, path_half_width, 8));
  }
  stage.place(firefly, fireflies);

  add_sky(stage, {.radius = 2 * length, .horizon_nits = {0.02F, 0.12F, 0.26F}, .zenith_nits = {0.03F, 0.07F, 0.2F}});
  stage.add(DirectionalLight{.direction = {0.3F, -1, 0.5F}, .color = moon_color, .lux = 1.5F});
}

}  // namespace farol::demos::corridor
