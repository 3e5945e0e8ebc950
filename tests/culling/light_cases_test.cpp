// Kinds of light that have broken other clustered renderers.

#include <numbers>

#include "support/reference.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

Scene floor_scene(float half_size = 10) {
  Scene scene;
  add(scene, floor(half_size));
  add_idle_lights(scene.lights);
  return scene;
}

void append_copies(LightSet& lights, const AnyLight& light, std::uint32_t count) {
  ok(lights.append(std::vector(count, ok(pack(light)))));
}

Camera from_above(float height, const Projection& projection = Perspective{}) {
  return look_at({0, height, 0}, {0, 0, 0}, projection);
}

TEST(LightCases, BrightnessIsProportionalToCountsPastAPowerOfTwo) {
  const PointLight dim{.position = {0, 1, 0}, .candela = 0.01F, .range = 3};
  const Camera camera = from_above(3);
  Scene one = floor_scene();
  ok(one.lights.add(dim));
  const float of_one = draw(one, camera, {9, 9}).middle().r;
  ASSERT_GT(of_one, 0);
  for (const std::uint32_t count : {255, 256, 257, 1025, 65'537}) {
    Scene scene = floor_scene();
    append_copies(scene.lights, dim, count);
    // The grid's 3,456 cells times the most lights would take seconds.
    const Picture picture =
        count < 2000 ? expect_every_configuration_agrees(scene, camera, {9, 9}) : draw(scene, camera, {9, 9});
    EXPECT_NEAR(picture.middle().r / of_one, count, 0.004 * count);
  }
}

TEST(LightCases, EveryStrategySumsMoreLightsThanSixteenBitsCount) {
  Scene scene = floor_scene();
  append_copies(scene.lights, PointLight{.position = {0, 1, 0}, .candela = 0.01F, .range = 3}, 65'537);
  const Camera camera = from_above(3);
  for (const CullingOptions& culling :
       {CullingOptions{Culling::grid, {2, 2, 4}}, {Culling::tiled}, {Culling::object}, {Culling::none}}) {
    EXPECT_NEAR(draw(shared_renderer({.culling = culling}), scene, camera, {3, 3}).middle().r /
                    draw(shared_renderer({}), scene, camera, {3, 3}).middle().r,
                1, 0.004);
  }
}

TEST(LightCases, NoLightComesOrGoesAsTheCameraOrbits) {
  Scene scene = floor_scene(15);
  Random random(1);
  for (int x = -12; x <= 12; ++x) {
    for (int z = -10; z < 10; ++z) ok(scene.lights.add(PointLight{{x, 0.3F, z}, random.color(), 1, 1.2F}));
  }
  for (int step = 0; step < 5; ++step) {
    const double turn = 1.3 * step;
    EXPECT_GT(
        expect_every_configuration_agrees(scene, look_at({14 * std::cos(turn), 3, 14 * std::sin(turn)}, {0, 0, 0}))
            .lit_share(),
        0.3);
  }
}

TEST(LightCases, ADenseSceneIsTheSameInEveryFrameAndAfterACut) {
  Scene scene = floor_scene();
  ok(scatter_lights(scene.lights, {{-10, 0, -10}, {10, 2, 10}}, {.count = 1500, .range = 3.0F}));
  const Camera camera = look_at({0, 3, 9}, {0, 0, 0});
  for (const Culling strategy : {Culling::clustered, Culling::grid, Culling::tiled}) {
    Renderer& renderer = shared_renderer({.culling = {strategy}});
    const Picture first = draw(renderer, scene, camera);
    for (int frame = 1; frame < 10; ++frame) EXPECT_TRUE(is_same(draw(renderer, scene, camera), first));
    EXPECT_EQ(draw(renderer, scene, look_at({0, 50, 0}, {0, 99, 1})).lit_share(), 0);
    EXPECT_TRUE(is_same(draw(renderer, scene, camera), first));
  }
}

TEST(LightCases, ThousandsOfSpotsWithoutARangeAreAllFoundAsTheyTurn) {
  Scene scene = floor_scene(4);
  add(scene, box({{-4, -1, -4}, {4, 3, 4}}, true));
  Random random(11);
  const Camera camera = look_at({3, 2, 3}, {0, 0, 0}, Perspective{});
  const std::uint32_t first = ok(scene.lights.append(std::vector<Light>(3000))).first;
  // From all alike to every way, and from one tip to the whole room.
  for (const auto& [stray, spread] : {std::pair(0.0F, 3.0F), {0.05F, 3.0F}, {0.3F, 1.0F}, {9.0F, 0.0F}, {9.0F, 3.0F}}) {
    for (std::uint32_t slot = first; slot < scene.lights.slot_count(); ++slot) {
      const float outer = slot % 500 == 0 ? random.between(1, 3) : random.between(0.01F, 0.06F);
      ok(scene.lights.set(
          scene.lights.handle_at(slot),
          SpotLight{glm::vec3(0, 2, 0) + random.within({{-spread, 0, -spread}, {spread, spread / 4, spread}}),
                    glm::vec3(0.2F, -1, 0) + stray * random.direction(), random.color(), 1,
                    slot % 7 == 0 ? 3 : unlimited_range, 0.9F * outer, outer}));
    }
    Renderer& reference = shared_renderer({.samples = 1, .culling = {.strategy = Culling::none}});
    EXPECT_TRUE(is_same(draw(scene, camera), draw(reference, scene, camera))) << stray << ", " << spread;
  }
}

TEST(LightCases, WideSpotsLightAllOfTheirCone) {
  for (const float degrees : {89.0F, 90.0F, 91.0F, 120.0F, 179.0F}) {
    SCOPED_TRACE(degrees);
    Scene scene;
    add(scene, box({glm::vec3(-3), glm::vec3(3)}, true));
    add_idle_lights(scene.lights);
    const float outer = glm::radians(degrees);
    ok(scene.lights.add(SpotLight{{0.3F, 0, -1}, {0.2F, -1, 0}, glm::vec3(1), 10, 9, 0.9F * outer, outer}));
    const Camera camera = look_at({0, 0, 2.9F}, {0, 0, 0}, Perspective{2});
    EXPECT_TRUE(matches_cpu(expect_every_configuration_agrees(scene, camera), scene, camera));
  }
}

TEST(LightCases, NarrowSpotsHaveFullIntensityOnTheirAxis) {
  const glm::vec3 position(0, 60, 0);
  Scene bare = floor_scene();
  ok(bare.lights.add(PointLight{position, glm::vec3(1), 5000, 100}));
  const float full = draw(bare, from_above(5)).middle().r;
  for (const float degrees : {0.1F, 0.3F, 1.0F, 5.0F}) {
    Scene scene = floor_scene();
    ok(scene.lights.add(SpotLight{position, {0, -1, 0}, glm::vec3(1), 5000, 100, 0, glm::radians(degrees)}));
    const Camera camera = from_above(3 * degrees);
    const Picture picture = expect_every_configuration_agrees(scene, camera);
    EXPECT_NEAR(picture.middle().r, full, 0.003 * full) << degrees;
    EXPECT_TRUE(matches_cpu(picture, scene, camera)) << degrees;
  }
}

TEST(LightCases, EqualAnglesGiveAHardDiscAndNoAngleNoLight) {
  Scene scene = floor_scene();
  SpotLight spot{{0, 20, 0}, {0, -1, 0}, glm::vec3(1), 400, 100, 0.05F, 0.05F};
  const LightHandle light = ok(scene.lights.add(spot));
  const Camera camera = from_above(5, Orthographic{2, 2});
  const Picture disc = expect_every_configuration_agrees(scene, camera, {81, 81});
  EXPECT_NEAR(disc.lit_share(), std::numbers::pi * std::pow(20 * std::tan(0.05), 2) / 16, 0.005);
  for (const glm::vec3 pixel : disc.pixels) EXPECT_TRUE(pixel.r == 0 || pixel.r > 0.98F * disc.middle().r);

  spot.inner_angle = spot.outer_angle = 0;
  ok(scene.lights.set(light, spot));
  EXPECT_EQ(expect_every_configuration_agrees(scene, camera).lit_share(), 0);
}

TEST(LightCases, LampsFromAMetreToFiveKilometres) {
  Scene scene;
  add_idle_lights(scene.lights);
  for (int i = 0; i <= 12; ++i) {
    const auto distance = static_cast<float>(std::pow(5000.0, i / 12.0));
    const glm::vec3 centre = distance * glm::vec3(0.1F * static_cast<float>(i - 6), 0, -1);
    add(scene, quad(centre, {0.04F * distance, 0, 0}, {0, 0.3F * distance, 0}));
    ok(scene.lights.add(PointLight{centre + glm::vec3(0, 0, 0.05F * distance), glm::vec3(1),
                                   0.01F * distance * distance, 0.2F * distance}));
  }
  for (const float far_plane : {6000.0F, std::numeric_limits<float>::infinity()}) {
    const Camera camera{.projection = Perspective{1, 0, 0.1F, far_plane}};
    EXPECT_TRUE(matches_cpu(expect_every_configuration_agrees(scene, camera), scene, camera, 1));
  }
}

TEST(LightCases, ASceneTenKilometresFromTheOrigin) {
  const glm::vec3 far_off(10'000, 200, -7000);
  Scene scene;
  add(scene, quad(far_off, {10, 0, 0}, {0, 0, -10}));
  add_idle_lights(scene.lights);
  ok(scatter_lights(scene.lights, {far_off + glm::vec3(-10, 0.5F, -10), far_off + glm::vec3(10, 1, 10)},
                    {.count = 400, .range = 3.0F}));
  const Camera camera = look_at(far_off + glm::vec3(0, 4, 6), far_off);
  EXPECT_TRUE(matches_cpu(expect_every_configuration_agrees(scene, camera), scene, camera));
  EXPECT_LT(measure(shared_renderer(), scene, camera).fallback_share, 0.01);
}

TEST(LightCases, SmallLightsAmongHugeOnesAndAnOutlier) {
  Scene scene = floor_scene(50);
  Random random(3);
  const Bounds air{{-50, 0, -50}, {50, 1, 50}};
  ok(scatter_lights(scene.lights, air, {.count = 50'000}));
  const Camera camera = look_at({0, 2, 0}, {1, 0, 1});
  const Statistics small = measure(shared_renderer(), scene, camera);
  const double small_walk =
      measure(shared_renderer({.samples = 1, .culling = {.max_pool_bytes = 0}}), scene, camera).listed_per_pixel;

  for (int i = 0; i < 20; ++i)
    ok(scene.lights.add(PointLight{random.within(air) + glm::vec3(0, 20, 0), random.color(), 30, 500}));
  ok(scene.lights.add(PointLight{.position = {1e6F, 0, 0}, .range = 1}));
  EXPECT_TRUE(matches_cpu(draw(scene, camera), scene, camera, 97));
  EXPECT_NEAR(measure(shared_renderer(), scene, camera).listed_per_pixel, small.listed_per_pixel + 20, 0.5);
  // The tree too stays as tight as those of the two groups.
  EXPECT_LT(measure(shared_renderer({.samples = 1, .culling = {.max_pool_bytes = 0}}), scene, camera).listed_per_pixel,
            1.1 * small_walk + 32);
}

TEST(LightCases, TheMostLightsThatFitAreAllFound) {
  Scene scene = floor_scene(20);
  ok(scatter_lights(scene.lights, {{-20, 0, -20}, {20, 20, 20}},
                    {.count = Light::max_count - scene.lights.size() - 1}));
  // With cones and layers too, the prepared lights fill their binding to the byte.
  ok(scene.lights.add(PointLight{.position = {0, 0.3F, 0}, .range = 1, .layers = 1}));
  EXPECT_FALSE(scene.lights.add(PointLight{}));
  Renderer renderer = ok(Renderer::create(device().get(), {.samples = 1, .specialisation = Specialisation::blocking}));
  const Camera camera = look_at({0, 1, 2}, {0, 0, 0});
  EXPECT_TRUE(matches_cpu(draw(renderer, scene, camera), scene, camera, 131));
}

TEST(LightCases, NothingGivesBlack) {
  const Camera camera = look_at({0, 2, 0}, {0, 0, -5});
  Scene scene = floor_scene();
  ok(scene.lights.add(PointLight{.position = {0, 1, -5}, .candela = 0, .range = 9}));
  ok(scene.lights.add(PointLight{.position = {0, 1, -5}, .range = 0}));
  for (int i = 0; i < 30; ++i) ok(scene.lights.add(PointLight{.position = {0, 1, 3 + i}, .range = 2}));
  EXPECT_EQ(expect_every_configuration_agrees(scene, camera).lit_share(), 0);

  Scene only_lights;
  only_lights.lights = scene.lights;
  EXPECT_EQ(expect_every_configuration_agrees(only_lights, camera).lit_share(), 0);
  EXPECT_EQ(expect_every_configuration_agrees(Scene{}, camera).lit_share(), 0);
  scene.lights = {};
  EXPECT_EQ(draw(scene, camera).lit_share(), 0);
}

}  // namespace
}  // namespace farol::test
