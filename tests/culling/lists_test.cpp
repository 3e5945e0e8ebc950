// What the strategies list, and what keeping the lists costs.

#include <algorithm>

#include "farol/light_reach.hpp"
#include "support/reference.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

const Bounds room{{-6, 0, -30}, {6, 5, 2}};

Scene lit_room(std::uint32_t light_count) {
  Scene scene;
  add(scene, box(room, true));
  add_idle_lights(scene.lights);
  ok(scatter_lights(scene.lights, room, {.count = light_count}));
  return scene;
}

Camera in_room(float vertical_fov = 1) {
  return look_at({1, 2, 1}, {-1, 2, -20}, Perspective{vertical_fov, 0, 0.1F, 100});
}

TEST(Statistics, AgreeWithCountsOnTheCpu) {
  const Scene scene = lit_room(300);
  const glm::uvec2 size(40, 24);
  double reaching = 0;
  for (std::uint32_t i = 0; i < size.x * size.y; ++i) {
    const std::optional<Hit> hit = cast_ray(scene, in_room(), size, {i % size.x, i / size.x});
    ASSERT_TRUE(hit);
    for (const Light& light : scene.lights.slots())
      reaching += arrival_at(light, hit->point).lux != glm::dvec3(0) ? 1 : 0;
  }
  const Statistics all = measure(shared_renderer({.samples = 1, .culling = {Culling::none}}), scene, in_room(), size);
  EXPECT_EQ(all.lights, 318);
  EXPECT_EQ(all.listed_per_pixel, 318);
  EXPECT_EQ(all.longest_list, 318);
  EXPECT_EQ(all.fallback_share, 0);
  EXPECT_EQ(all.overdraw, 1);
  EXPECT_NEAR(all.reaching_per_pixel, reaching / (size.x * size.y), 0.02);
  EXPECT_NEAR(measure(shared_renderer(), scene, in_room(), size).reaching_per_pixel, all.reaching_per_pixel, 0.005);
}

TEST(Statistics, CountTheLightsInTheFrustumAndTheShadingsOfAPixel) {
  Scene scene;
  add_idle_lights(scene.lights);
  for (const float z : {-9.0F, -6.0F, -3.0F}) add(scene, quad({0, 0, z}, {20, 0, 0}, {0, 20, 0}));
  for (const float z : {-50.0F, -2.0F, 0.5F, 2.0F}) ok(scene.lights.add(PointLight{.position = {0, 0, z}, .range = 1}));
  const Statistics with_prepass = measure(shared_renderer(), scene, Camera{});
  EXPECT_EQ(with_prepass.visible_lights, 3);
  EXPECT_EQ(with_prepass.overdraw, 1);
  EXPECT_EQ(measure(shared_renderer({.prepass = false}), scene, Camera{}).overdraw, 3);
}

TEST(Lists, ClusteredHoldsLittleButTheLightsThatReach) {
  const Statistics lists = measure(shared_renderer(), lit_room(1000), in_room(0.3F), {320, 180});
  EXPECT_LT(lists.listed_per_pixel, 1.25 * lists.reaching_per_pixel);
  EXPECT_LT(lists.fallback_share, 0.01);
}

TEST(Lists, SpotsWithoutARangeAreCulledByTheirCones) {
  Scene scene = lit_room(0);
  Random random(2);
  for (int i = 0; i < 500; ++i)
    ok(scene.lights.add(
        SpotLight{.position = random.within(room), .direction = random.direction(), .outer_angle = 0.4F}));
  const Statistics lists = measure(shared_renderer(), scene, in_room(0.3F), {320, 180});
  EXPECT_GT(lists.reaching_per_pixel, 5);
  EXPECT_LT(lists.listed_per_pixel, 1.5 * lists.reaching_per_pixel);
}

TEST(Lists, CrowdedLightsGetRoomForTheirLists) {
  Scene scene = lit_room(0);
  ok(scatter_lights(scene.lights, room, {.count = 20'000, .range = 2.6F}));
  const Statistics lists = measure(shared_renderer(), scene, in_room(0.3F), {96, 54});
  EXPECT_GT(lists.reaching_per_pixel, 256);
  EXPECT_LT(lists.fallback_share, 0.02);
}

TEST(Overlap, IsEstimatedWithinAFactorOfTwoAtAnyCount) {
  for (const std::uint32_t count : {2000, 100'000, 1'000'000}) {
    LightSet lights;
    ok(scatter_lights(lights, room, {.count = count}));
    EXPECT_NEAR(std::log2(estimate_overlap(lights.slots()) / 16), 0, 1) << count;
  }
  EXPECT_EQ(estimate_overlap({}), 0);
}

TEST(Lists, WithNoPoolEveryLitPixelFallsBack) {
  EXPECT_GT(measure(shared_renderer({.samples = 1, .culling = {.max_pool_bytes = 0}}), lit_room(300), in_room())
                .fallback_share,
            0.99);
}

TEST(Lists, BlendedSurfacesHaveListsOfTheirOwn) {
  Scene scene = lit_room(1000);
  for (const float z : {-2.0F, -7.0F, -15.0F})
    add(scene, quad({0, 2.5F, z}, {6, 0, 1}, {0, 2.5F, 0}), glass(glm::vec4(0.5F)));
  // White is a pixel with no list.
  EXPECT_EQ(std::ranges::count(draw(scene, in_room(0.3F), {320, 180}, {.show = Show::cells}).pixels, glm::vec3(1)), 0);
}

TEST(Lists, TheTreeIsSortedAgainWhenAllLightsJump) {
  Scene scene = lit_room(5000);
  Renderer& walking = shared_renderer({.samples = 1, .culling = {.max_pool_bytes = 0}});
  const double sorted = measure(walking, scene, in_room()).listed_per_pixel;
  EXPECT_LT(sorted, 100);
  LightSet elsewhere;
  ok(scatter_lights(elsewhere, room, {.count = 5000, .seed = 1}));
  ok(scene.lights.update(18, elsewhere.slots()));
  // The very first frame after the jump counts.
  const Picture tested = draw(walking, scene, in_room(), usual_size, {.show = Show::heatmap});
  EXPECT_LT(tested.mean().r, 1.2 * sorted);
}

TEST(Lists, ThePoolsOfGridAndTiledGrowToFit) {
  Scene scene = lit_room(0);
  ok(scatter_lights(scene.lights, room, {.count = 600, .range = 20.0F}));
  for (const CullingOptions& culling : {CullingOptions{Culling::grid, {4, 3, 8}}, {Culling::tiled}}) {
    Renderer renderer =
        ok(Renderer::create(device().get(), {.culling = culling, .specialisation = Specialisation::blocking}));
    const auto fallback_share = [&] {
      draw(renderer, scene, in_room(), usual_size, {.show = Show::heatmap});
      double share = 0;
      renderer.read_statistics([&](const Statistics& statistics) { share = statistics.fallback_share; });
      ok(device().wait());
      return share;
    };
    EXPECT_GT(fallback_share(), 0.3);
    fallback_share();
    EXPECT_LT(fallback_share(), 0.01);
  }
}

TEST(Grid, BuildsItsBoxesOnlyWhenProjectionOrSizeChange) {
  const Scene scene = lit_room(100);
  Renderer& renderer = shared_renderer({.culling = {Culling::grid}});
  PassTimer timer(device().get());
  const auto builds_boxes = [&](const Camera& camera, glm::uvec2 size) {
    draw(renderer, scene, camera, size, {.timer = &timer});
    const bool built = std::ranges::count(timer.passes(), "cells") > 0;
    timer.collect([](const std::vector<PassTime>&) {});
    return built;
  };
  EXPECT_TRUE(builds_boxes(in_room(0.77F), {64, 48}));
  Random random(4);
  for (int i = 0; i < 10; ++i)
    EXPECT_FALSE(builds_boxes(look_at(random.within(room), random.within(room), in_room(0.77F).projection), {64, 48}));
  EXPECT_TRUE(builds_boxes(in_room(0.771F), {64, 48}));
  EXPECT_TRUE(builds_boxes(in_room(0.771F), {65, 48}));
  EXPECT_TRUE(builds_boxes(look_at({1, 2, 1}, {0, 2, 0}, Perspective{0.771F, 0, 0.1F, 90}), {65, 48}));
}

}  // namespace
}  // namespace farol::test
