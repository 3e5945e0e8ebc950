// Shadows against rays cast on the CPU, and the faults that shadow maps are prone to.

#include <glm/gtc/matrix_transform.hpp>

#include "core/expectations.hpp"
#include "shadows/yard.hpp"

namespace farol::test {
namespace {

const DirectionalLight sun{.direction = {-2, -1.7F, -1}, .lux = 3};

testing::AssertionResult is_right(const Scene& scene, const Camera& camera = over_yard()) {
  return matches_ray_cast(draw_shadowed(scene, camera, one_sample), scene, camera);
}

Scene yard_under(const AnyLight& light) {
  Scene scene = yard();
  ok(scene.lights.add(light));
  return scene;
}

TEST(Shadows, OfTheSunMatchRays) {
  const Scene scene = yard_under(sun);
  EXPECT_TRUE(is_right(scene));
  EXPECT_TRUE(is_right(scene, look_at({8, 1.7F, 9}, {0, 0, 0})));
  EXPECT_TRUE(is_right(scene, over_yard(Orthographic{.half_width = 7, .half_height = 4})));
}

TEST(Shadows, OfManyLampsMatchRays) {
  for (const std::uint32_t count : {8, 64, 1000}) {
    Scene scene = yard();
    add_lamps(scene, count);
    EXPECT_TRUE(is_right(scene)) << count << " lights";
  }
}

TEST(Shadows, OfSpotsOfAnyAngleMatchRays) {
  for (const float angle : {0.3F, 0.89F, 0.91F, glm::radians(90.0F), glm::radians(180.0F)}) {
    const SpotLight spot{.position = {7, 5, 4},
                         .direction = {-7, -5, -4},
                         .candela = 90,
                         .inner_angle = 0.9F * angle,
                         .outer_angle = angle};
    EXPECT_TRUE(is_right(yard_under(spot))) << angle << " radians";
  }
}

TEST(Shadows, OfDistantLampsKeepTheirDetail) {
  const glm::vec3 far_off(900, 700, 400);
  EXPECT_TRUE(is_right(yard_under(PointLight{.position = far_off, .candela = 4e6F})));
  EXPECT_TRUE(is_right(yard_under(SpotLight{.position = far_off, .direction = -far_off, .candela = 4e6F})));
  EXPECT_TRUE(is_right(yard_under(SpotLight{far_off, -far_off, glm::vec3(1), 4e6F, 2000, 0.005F, 0.006F})));
}

TEST(Shadows, OfManyPointsMatchRaysAlsoWhenADistantOneJoinsThem) {
  RendererOptions options = one_sample;
  options.specialisation = Specialisation::blocking;
  Scene scene = yard();
  Random random(3);
  for (int i = 0; i < 300; ++i) {
    ok(scene.lights.add(PointLight{
        .position = random.within({{-9, 2, -9}, {9, 4, 9}}), .candela = 1, .range = 5, .casts_shadow = i % 9 != 0}));
  }
  EXPECT_TRUE(matches_ray_cast(draw_shadowed(scene, over_yard(), options), scene, over_yard()));
  ok(scene.lights.add(PointLight{.position = {900, 700, 400}, .candela = 4e6F}));
  EXPECT_TRUE(matches_ray_cast(draw_shadowed(scene, over_yard(), options), scene, over_yard()));
}

TEST(Shadows, HoldFromATableTopToACity) {
  for (const auto& [scale, away] : {std::pair(1e-5F, 0.0F), {0.01F, 0}, {200, 0}, {1, 8000}}) {
    const glm::mat4 world_from_yard = glm::scale(glm::translate(glm::mat4(1), {away, 0, -away}), glm::vec3(scale));
    const auto placed = [&](glm::vec3 point) { return glm::vec3(world_from_yard * glm::vec4(point, 1)); };
    Scene scene = yard(world_from_yard);
    ok(scene.lights.add(sun));
    ok(scene.lights.add(PointLight{placed({0, 3, 4}), glm::vec3(1), 30 * scale * scale, 15 * scale}));
    EXPECT_TRUE(
        is_right(scene, look_at(placed({5, 9, 13}), placed({0, 0, 1}), Perspective{.near_plane = 0.1F * scale})))
        << "at a scale of " << scale << ", " << away << " m from the origin";
  }
}

TEST(Shadows, OfATableTopKeepTheirDetailInACity) {
  Scene scene = yard(glm::scale(glm::mat4(1), glm::vec3(0.1F)));
  add(scene, floor(2000, -0.8F));
  add(scene, box({{-300, 0, -900}, {-200, 150, -800}}));
  ok(scene.lights.add(sun));
  EXPECT_TRUE(is_right(scene, look_at({0.5F, 0.6F, 1.3F}, {0, 0.1F, 0}, Perspective{.near_plane = 0.01F})));
}

TEST(Shadows, ComeFromCastersOutOfView) {
  Scene scene;
  add(scene, floor(4));
  add(scene, box({{3000, 3000, -1}, {3002, 3002, 1}}));
  ok(scene.lights.add(DirectionalLight{.direction = {-1, -1, 0}}));
  EXPECT_TRUE(is_right(scene, look_at({0, 5, 4}, {0, 0, 0})));
}

TEST(Shadows, LeaveNoAcneOnAConvexBodyAtAnySlant) {
  Random random(8);
  for (const std::uint32_t lamp_count : {1, 12, 300}) {
    Scene scene;
    const glm::mat4 turn = glm::rotate(glm::mat4(1), 0.4F, random.direction());
    add(scene, box({{-30, -1, -30}, {30, 0, 30}}), plain(), turn);
    for (std::uint32_t i = 0; i < lamp_count; ++i) {
      const glm::vec3 position =
          turn * glm::vec4(random.between(-9, 9), std::exp2(random.between(-6, 2)), random.between(-9, 9), 1);
      ok(scene.lights.add(i % 2 == 0 ? AnyLight(PointLight{position, glm::vec3(1), 9, 12})
                                     : AnyLight(SpotLight{position, random.direction(), glm::vec3(1), 9, 12})));
    }
    ok(scene.lights.add(DirectionalLight{turn * glm::vec4(1, -0.3F / static_cast<float>(lamp_count), 1, 0)}));
    const Picture unshadowed = draw(shared_renderer(small_maps), scene, over_yard());
    ASSERT_GT(unshadowed.lit_share(), 0.5);
    EXPECT_TRUE(is_same(draw_shadowed(scene, over_yard()), unshadowed)) << lamp_count << " lamps";
  }
}

TEST(Shadows, LetNoLightOutOfAClosedBox) {
  // A seam between faces or cascades, or a face left out of the plan, would show as light.
  Random random(4);
  for (const std::uint32_t lamp_count : {1, 400}) {
    Scene scene;
    add(scene, box({glm::vec3(-12), glm::vec3(12)}, true));
    add(scene, box({glm::vec3(-15), glm::vec3(15)}));
    add(scene, box({glm::vec3(-1), glm::vec3(1)}), {.base_color = {0, 0, 0, 1}, .unlit = true});
    ok(scene.lights.add(sun));
    for (std::uint32_t i = 0; i < lamp_count; ++i) {
      const glm::vec3 position = random.within({glm::vec3(-0.9F), glm::vec3(0.9F)});
      ok(scene.lights.add(i % 2 == 0 ? AnyLight(PointLight{.position = position, .candela = 100})
                                     : AnyLight(SpotLight{position, random.direction(), glm::vec3(1), 100, 30, 0,
                                                          random.between(0.1F, 3)})));
    }
    for (int view = 0; view < 4; ++view) {
      const Camera camera = look_at(4.0F * random.direction(), 9.0F * random.direction(), Perspective{1.5F});
      ASSERT_GT(draw(shared_renderer(small_maps), scene, camera).lit_share(), 0.5);
      EXPECT_EQ(draw_shadowed(scene, camera).lit_share(), 0) << lamp_count << " lamps, view " << view;
    }
  }
}

TEST(Shadows, TouchTheFootOfAThinWall) {
  for (const AnyLight& light :
       {AnyLight(DirectionalLight{{-1, -1, 0}}), AnyLight(PointLight{{3, 3, 0}, glm::vec3(1), 20})}) {
    Scene scene;
    add(scene, floor(10));
    add(scene, quad({0, 0.5F, 0}, {0, 0, 3}, {0, 0.5F, 0}));
    ok(scene.lights.add(light));
    // From above, with a centimetre for each pixel and the wall between two columns.
    Camera camera{.projection = Orthographic{.half_width = 0.2F, .half_height = 0.2F}};
    camera.world_from_view = glm::rotate(glm::translate(glm::mat4(1), {0, 2, 0}), glm::radians(-90.0F), {1, 0, 0});
    const Picture picture = draw_shadowed(scene, camera, one_sample, {40, 40});
    EXPECT_EQ(picture.cropped({0, 0, 20, 40}).lit_share(), 0);
    EXPECT_EQ(picture.cropped({20, 0, 20, 40}).lit_share(), 1);
  }
}

TEST(Shadows, HaveSharpEdgesHoweverCoarseTheirMaps) {
  for (const std::uint32_t faint_lamps : {0, 300}) {
    Scene scene;
    add(scene, floor(10));
    add(scene, quad({-2, 1, 0}, {2, 0, 0.3F}, {-0.3F, 0, 2}));
    ok(scene.lights.add(PointLight{{0, 2, 0}, {0, 1, 0}, 1, 3}));
    for (std::uint32_t i = 0; i < faint_lamps; ++i)
      ok(scene.lights.add(PointLight{{0.001 * i, 2.5F, 0}, {1, 0, 0}, 1e-9F, 3}));
    const Camera camera = look_at({0, 0.2F, 0.02F}, {0, 0, 0});
    EXPECT_TRUE(matches_rays_by_pixel(draw_shadowed(scene, camera), scene, camera, 3)) << faint_lamps << " more lamps";
  }
}

TEST(Shadows, OfTheSunAreSharpOverAnyGroundAndUnderAnyProjection) {
  Scene scene = yard_under(sun);
  add(scene, floor(20'000, -0.5F));
  for (const Camera& camera : {over_yard(), over_yard(Orthographic{.half_width = 7, .half_height = 4})}) {
    EXPECT_TRUE(matches_rays_by_pixel(draw_shadowed(scene, camera), scene, camera));
  }
}

TEST(Shadows, LetNoLightThroughWallsWithoutThickness) {
  Random random(5);
  for (const std::uint32_t lamp_count : {2, 200}) {
    Scene scene;
    add(scene, box({{-3, 0, -3}, {3, 3, 3}}, true));
    ok(scene.lights.add(sun));
    for (std::uint32_t i = 0; i < lamp_count; ++i) {
      ok(scene.lights.add(PointLight{glm::vec3(0, 1.5F, 0) + 5.0F * random.direction(), glm::vec3(1), 50, 12}));
    }
    const Camera camera = look_at({2, 1.2F, 2.5F}, {-3, 1.5F, -3}, Perspective{1.4F});
    for (const std::uint32_t samples : {1, 4}) {
      const RendererOptions options{.samples = samples, .shadow_bytes = small_maps.shadow_bytes};
      EXPECT_EQ(draw_shadowed(scene, camera, options).lit_share(), 0) << lamp_count << " lamps, " << samples;
      EXPECT_EQ(draw_by_rays(scene, camera, options).lit_share(), 0) << lamp_count << " lamps, " << samples;
    }
    EXPECT_GT(draw(shared_renderer(small_maps), scene, camera).lit_share(), 0.9);
  }
}

TEST(Shadows, OfTheSunStandStillAsTheCameraMoves) {
  Scene scene = yard_under(sun);
  add(scene, floor(500, -1));
  // Each pixel is an eighth of a metre, so a step moves the picture by three.
  const auto from_above = [&](int step) {
    Camera camera{.projection = Orthographic{.half_width = 4, .half_height = 4}};
    camera.world_from_view = glm::translate(glm::mat4(1), {0.375F * static_cast<float>(step), 9, 0}) *
                             glm::mat4(glm::mat3(1, 0, 0, 0, 0, -1, 0, 1, 0));
    const Picture picture =
        draw_with_shadows(shared_renderer(small_maps), scene, camera, {64, 64}, {.show = Show::illuminance});
    return picture.cropped({static_cast<std::uint32_t>(15 - 3 * step), 0, 48, 64});
  };
  const Picture first = from_above(0);
  for (int step = 1; step <= 5; ++step) EXPECT_TRUE(is_nearly_same(from_above(step), first)) << "step " << step;
}

TEST(Shadows, AreNotLostWhenTheMapsRunOut) {
  // Each lamp is shut in a box of its own, so any light at all is a shadow lost.
  constexpr std::uint32_t count = 5000;
  Scene scene;
  add(scene, floor(50));
  const MeshHandle cell = ok(scene.meshes.add(box({glm::vec3(-0.3F), glm::vec3(0.3F)})));
  const MaterialHandle black = ok(scene.materials.add({.base_color = {0, 0, 0, 1}, .unlit = true}));
  for (std::uint32_t i = 0; i < count; ++i) {
    const glm::vec3 position = glm::vec3(i % 71, 0.6F, i / 71) - glm::vec3(35, 0, 35);
    ok(scene.objects.add({cell, black, glm::translate(glm::mat4(1), position)}));
    ok(scene.lights.add(PointLight{position, glm::vec3(1), 1, 2}));
  }
  const Camera camera = look_at({0, 90, 20}, {0, 0, 0});
  Renderer& renderer = shared_renderer(small_maps);
  ASSERT_GT(draw(renderer, scene, camera).lit_share(), 0.2);
  EXPECT_EQ(draw_shadowed(scene, camera).lit_share(), 0);
  EXPECT_EQ(statistics_of(renderer).shadowed_lights, count);
  EXPECT_EQ(statistics_of(renderer).unshadowed_lights, 0);
}

TEST(Shadows, TakeTheirBudgetOnlyWhileTheyAreOn) {
  Scene scene = yard();
  add_lamps(scene, 8);
  Renderer renderer = ok(Renderer::create(
      device().get(), {.samples = 1, .specialisation = Specialisation::blocking, .shadow_bytes = 40 << 20}));
  const glm::uvec2 size(8);
  draw(renderer, scene, over_yard(), size);
  const std::uint64_t without = renderer.resource_use().gpu_bytes;
  draw_with_shadows(renderer, scene, over_yard(), size);
  // The rest is for uploads.
  EXPECT_GE(renderer.resource_use().gpu_bytes - without, 32 << 20);
  EXPECT_LE(renderer.resource_use().gpu_bytes - without, 40 << 20);
  for (int frame = 0; frame < 64; ++frame) draw(renderer, scene, over_yard(), size);
  EXPECT_LE(renderer.resource_use().gpu_bytes, without + 4096);
  EXPECT_EQ(statistics_of(renderer).shadowed_lights, 0);

  EXPECT_EQ(error_of(Renderer::create(device().get(), {.shadow_bytes = (8 << 20) - 1})),
            "a shadow budget of 8388607 bytes is not from 8 MiB to 1 GiB");
  EXPECT_NE(error_of(Renderer::create(device().get(), {.shadow_bytes = (1 << 30) + 1})), "");
}

}  // namespace
}  // namespace farol::test
