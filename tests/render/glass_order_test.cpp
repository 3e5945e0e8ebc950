// Glass behind glass, and blended surfaces among it.

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "core/expectations.hpp"
#include "render/veils.hpp"

namespace farol::test {
namespace {

/// With an index of 1 it reflects nothing, so it multiplies what is behind it by its vertex colour, and adds a glow.
constexpr float glow_nits = 0.125F;
Material filter() {
  return {.roughness = 0,
          .emissive = glm::vec3(glow_nits),
          .double_sided = true,
          .specular = {.ior = 1, .strength = 0},
          .transmission = {.strength = 1}};
}

glm::vec3 through_filter(glm::vec3 behind, glm::vec3 tint) { return behind * tint + glow_nits; }

Scene before_white_wall() {
  Scene scene;
  add(scene, quad({0, 0, -20}, {99, 0, 0}, {0, 99, 0}), {.base_color = {0, 0, 0, 1}, .emissive = glm::vec3(1)});
  return scene;
}

/// What the default camera sees through triangles, of which those with an alpha of 1 are filters and the rest veils.
glm::vec3 along_ray(const std::vector<Mesh>& triangles, glm::dvec2 pixel) {
  glm::vec3 seen(1);
  for (const glm::vec4 color : colors_along_ray(triangles, pixel)) {
    seen = color.a == 1 ? through_filter(seen, color) : glm::mix(seen, glm::vec3(color), color.a);
  }
  return seen;
}

TEST(GlassOrder, CrossingGlassAndVeilsComeOutAsRaysMeetThem) {
  for (std::uint32_t seed = 1; seed <= 4; ++seed) {
    Random random(seed);
    const Bounds room{{-2, -1.5F, -6}, {2, 1.5F, -2}};
    std::array<std::vector<Mesh>, 2> glass_and_veils;
    std::vector<Mesh> all;
    for (std::size_t i = 0; i < 14; ++i) {
      all.push_back(colored({.positions = {random.within(room), random.within(room), random.within(room)}},
                            {random.color(), i % 2 == 0 ? 1 : random.between(0.2F, 0.8F)}));
      glass_and_veils[i % 2].push_back(all.back());
    }
    Scene apart = before_white_wall();
    for (std::size_t i = 0; i < all.size(); ++i) add(apart, all[i], i % 2 == 0 ? filter() : veil(true));
    Scene joined = before_white_wall();
    add(joined, merged(glass_and_veils[0]), filter());
    add(joined, merged(glass_and_veils[1]), veil(true));

    for (const Scene* scene : {&apart, &joined}) {
      for (const RendererOptions& options : {one_sample, RendererOptions{.samples = 1, .prepass = false}}) {
        const Picture picture = draw(shared_renderer(options), *scene, Camera{});
        int unlike = 0;
        for (std::uint32_t i = 0; i < picture.pixels.size(); ++i) {
          const glm::dvec2 centre = glm::dvec2(glm::uvec2(i % usual_size.x, i / usual_size.x)) + 0.5;
          unlike += is_near(picture.pixels[i], along_ray(all, centre), 0.01) ? 0 : 1;
        }
        // A pixel's centre may lie within rounding of an edge.
        EXPECT_LT(unlike, 14) << seed << ", " << scene->objects.size() << " objects";
      }
    }
  }
}

TEST(GlassOrder, ALongChainOfOverlapsLosesNoPane) {
  // Each pane covers half of the next, so no pixel is more than two deep.
  constexpr int count = 24;
  const auto tint_of = [](int pane) { return pane % 2 == 0 ? glm::vec3(1, 0.5F, 0.25F) : glm::vec3(0.25F, 0.5F, 1); };
  std::vector<Mesh> panes;
  panes.reserve(count);
  for (int i = 0; i < count; ++i) {
    panes.push_back(colored(quad({i - 11.5, 0, -0.1 * i}, {1, 0, 0}, {0, 9, 0}), {tint_of(i), 1}));
  }
  Scene apart = before_white_wall();
  for (const Mesh& one : panes) add(apart, one, filter());
  Scene joined = before_white_wall();
  add(joined, merged(panes), filter());
  Camera camera = from_z(5);
  camera.projection = Orthographic{.half_width = 13, .half_height = 1};
  for (const Scene* scene : {&apart, &joined}) {
    const Picture picture = draw(shared_renderer({}), *scene, camera, {26 * 5, 10});
    for (int front = 0; front + 1 < count; ++front) {
      const glm::vec3 expected = through_filter(through_filter(glm::vec3(1), tint_of(front + 1)), tint_of(front));
      EXPECT_TRUE(is_near(picture.at(5 * front + 10, 5), expected, 3e-3)) << front << " of " << scene->objects.size();
    }
  }
}

TEST(GlassOrder, EdgesOfGlassBehindGlassLeaveNoSeam) {
  // Each pane has edges over the other and edges beside it.
  const std::vector panes{colored(quad({-0.5F, 0, 1}, {1, 0.2F, 0}, {-0.2F, 1, 0}), {0.5F, 0.5F, 1, 1}),
                          colored(quad({0.5F, 0.3F, 0}, {1, -0.3F, 0}, {0.3F, 1, 0}), {1, 0.1F, 0.1F, 1})};
  Scene apart = before_white_wall();
  for (const Mesh& one : panes) add(apart, one, filter());
  Scene joined = before_white_wall();
  add(joined, merged(panes), filter());
  const Picture expected = draw(shared_renderer({}), apart, from_z(5));
  const Picture picture = draw(shared_renderer({}), joined, from_z(5));
  int unlike = 0;
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    unlike += glm::distance(picture.pixels[i], expected.pixels[i]) > 0.15F ? 1 : 0;
  }
  // A seam would run along some 40 pixels. Where the two outlines cross, a pixel has three things behind its glass.
  EXPECT_LE(unlike, 4);
}

TEST(GlassOrder, TwentyPanesAllCountAndPastTheLimitTheNearestStillDoes) {
  const glm::vec4 tint(0.9F, 0.8F, 0.7F, 1);
  Scene scene = before_white_wall();
  glm::vec3 expected(1);
  for (int i = 0; i < 20; ++i) {
    add(scene, pane(-0.1F * static_cast<float>(i), tint), filter());
    expected = through_filter(expected, tint);
  }
  EXPECT_TRUE(is_near(draw(scene, from_z(5), {9, 9}).middle(), expected, 0.01));

  std::vector<Mesh> panes{pane(1, {1, 0, 0, 1})};
  for (int i = 0; i < 30; ++i) panes.push_back(pane(-0.1F * static_cast<float>(i), tint));
  Scene deep = before_white_wall();
  add(deep, merged(panes), filter());
  EXPECT_EQ(draw(deep, from_z(5), {9, 9}).middle().g, glow_nits);
}

TEST(GlassOrder, AVeilBeforeSlantedGlassIsOnTopAlsoInStripsAndWithMsaa) {
  Scene scene = before_white_wall();
  // The glass's near end is nearer than both veils, and its middle lies between them.
  add(scene, colored(quad({0, 0, 0}, {2, 0, 3}, {0, 2, 0}), {0.5F, 0.5F, 1, 1}), filter());
  add(scene, pane(1, {1, 0, 0, 0.5F}, 0.3F), veil());
  add(scene, pane(-1, {0, 1, 0, 0.5F}, 0.3F), veil());
  const glm::vec3 expected = glm::mix(through_filter({0.5F, 1, 0.5F}, {0.5F, 0.5F, 1}), {1, 0, 0}, 0.5F);
  const Picture whole = expect_every_configuration_agrees(scene, from_z(5));
  EXPECT_TRUE(is_near(whole.middle(), expected, 3e-3));
  EXPECT_TRUE(is_near(draw(shared_renderer({}), scene, from_z(5)).middle(), expected, 3e-3));
  Picture in_strips;
  for (const Strip strip : {Strip{0, 10}, {10, 30}, {40, 4}, {44, 23}}) {
    in_strips = draw(shared_renderer(), scene, from_z(5), usual_size, {.strip = strip});
  }
  EXPECT_TRUE(is_same(in_strips, whole));
}

TEST(GlassOrder, GlassWithAlphaShowsGlassOfItsOwnMesh) {
  Material faint = filter();
  faint.alpha_mode = AlphaMode::blend;
  Scene scene = before_white_wall();
  add(scene, merged({pane(1, {1, 0, 0.5F, 0.5F}), pane(0, {0.5F, 1, 0, 1})}), faint);
  const glm::vec3 behind = through_filter(glm::vec3(1), {0.5F, 1, 0});
  EXPECT_TRUE(
      is_near(draw(scene, from_z(5)).middle(), glm::mix(behind, through_filter(behind, {1, 0, 0.5F}), 0.5F), 3e-3));
}

TEST(GlassOrder, AThinShellShowsBothWallsAndAVolumeAbsorbsOnce) {
  const glm::vec3 tint(0.5F, 0.25F, 1);
  const auto middle_with = [&](float thickness) {
    Material material = filter();
    material.transmission.thickness = thickness;
    Scene scene = before_white_wall();
    add(scene, colored(box({glm::vec3(-1), glm::vec3(1)}), {tint, 1}), material);
    return draw(scene, from_z(5)).middle();
  };
  EXPECT_TRUE(is_near(middle_with(0), through_filter(through_filter(glm::vec3(1), tint), tint), 3e-3));
  EXPECT_TRUE(is_near(middle_with(2), through_filter(glm::vec3(1), tint), 3e-3));
}

TEST(GlassOrder, ObjectsThatTheirBoxesOrderNeedNoPeeling) {
  Scene scene = before_white_wall();
  for (const float z : {0.0F, -0.5F, -1.0F}) add(scene, pane(z, glm::vec4(1), 4), filter());
  PassTimer timer(device().get());
  draw(scene, look_at({3, 1, 5}, glm::vec3(0)), usual_size, {.timer = &timer});
  EXPECT_EQ(std::ranges::count(timer.passes(), "peel"), 0);
  EXPECT_EQ(std::ranges::count(timer.passes(), "glass"), 3);
}

TEST(GlassOrder, ThicknessTakesTheScaleAlongTheNormal) {
  const auto picture_with = [](glm::vec3 scale) {
    Material material = filter();
    material.specular = {};
    material.transmission = {1, 0.1F / scale.z, {0.2F, 0.8F, 0.5F}, 0.1F};
    Scene scene = before_white_wall();
    const glm::mat4 turned = glm::rotate(glm::mat4(1), 0.6F, {1, 2, 0});
    add(scene, quad({0, 0, 0}, {2 / scale.x, 0, 0}, {0, 2 / scale.y, 0}), material, glm::scale(turned, scale));
    return draw(scene, from_z(5));
  };
  EXPECT_TRUE(is_near(picture_with({2, 8, 1.0F / 64}).middle(), picture_with({1, 1, 1}).middle(), 3e-3));
  EXPECT_NEAR(picture_with({1, 1, 1}).middle().r, 0.2 * 0.96 + glow_nits, 0.005);
}

}  // namespace
}  // namespace farol::test
