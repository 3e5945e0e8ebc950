// Kinds of view and of surface that have broken other clustered renderers.

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "support/reference.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

Scene hall() {
  Scene scene;
  const Bounds room{{-4, 0, -12}, {4, 3, 4}};
  add(scene, box(room, true));
  add(scene, box({{-1, 0, -4}, {0, 2, -3}}));
  add_idle_lights(scene.lights);
  ok(scatter_lights(scene.lights, room, {.count = 200}));
  ok(scene.lights.add(SpotLight{{0.1F, 1.5F, 1.8F}, {0, -0.3F, -1}, glm::vec3(1), 20, 15, 0.2F, 0.4F}));
  return scene;
}

Camera in_hall(const Projection& projection = Perspective{1.1F}) {
  return look_at({0, 1.5F, 2}, {0.5F, 1, -5}, projection);
}

TEST(ViewCases, AWallOnEachSliceBoundary) {
  Scene scene;
  add_idle_lights(scene.lights);
  for (int slice = 1; slice < 24; ++slice) {
    const auto depth = static_cast<float>(0.1 * std::pow(1000.0, slice / 24.0));
    const glm::vec3 centre = depth * glm::vec3(0.06F * static_cast<float>(slice - 12), 0, -1);
    add(scene, quad(centre, {0.025F * depth, 0, 0}, {0, 0.4F * depth, 0}));
    ok(scene.lights.add(
        PointLight{centre + glm::vec3(0, 0, 0.02F * depth), glm::vec3(1), 0.001F * depth * depth, 0.06F * depth}));
  }
  const Camera camera{.projection = Perspective{1, 0, 0.1F, 100}};
  EXPECT_TRUE(matches_cpu(expect_every_configuration_agrees(scene, camera), scene, camera, 1));
}

TEST(ViewCases, AnIsometricFloorWithSpots) {
  Scene scene;
  add(scene, floor(8));
  add_idle_lights(scene.lights);
  for (int x = -6; x <= 6; x += 2) {
    for (int z = -6; z <= 6; z += 2) ok(scene.lights.add(SpotLight{.position = {x, 1.5F, z}, .range = 3}));
  }
  for (const float near_plane : {0.0F, -10.0F}) {
    const Camera camera = look_at({3, 3, 3}, {0, 0, 0}, Orthographic{8, 1, near_plane, 30});
    EXPECT_TRUE(matches_cpu(expect_every_configuration_agrees(scene, camera), scene, camera));
  }
}

TEST(ViewCases, OtherPeoplesProjections) {
  const Scene scene = hall();
  const glm::mat4 standard = glm::perspectiveRH_ZO(1.1F, 1.5F, 0.1F, 50.0F);
  // Lengyel's: the near plane becomes one that leans.
  const glm::vec4 plane(0.3F, 0.2F, -1, -1.5F);
  const glm::mat4 oblique = glm::row(standard, 2, plane / glm::dot(plane, glm::inverse(standard) * glm::vec4(1)));
  glm::mat4 skewed = standard;
  skewed[1][0] = 0.4F;
  for (const CustomProjection& projection : {CustomProjection{standard},
                                             {glm::perspectiveRH_ZO(1.1F, 1.5F, 50.0F, 0.1F), true},
                                             {oblique},
                                             {skewed},
                                             {glm::frustumRH_ZO(-0.15F, 0.02F, -0.05F, 0.06F, 0.1F, 50.0F)},
                                             {glm::frustumRH_ZO(0.01F, 0.15F, -0.09F, 0.02F, 0.1F, 50.0F)},
                                             {standard * glm::translate(glm::mat4(1), {0.3F, 0, 0.5F})}}) {
    const Camera camera = in_hall(projection);
    EXPECT_TRUE(matches_cpu(expect_every_configuration_agrees(scene, camera), scene, camera));
  }
}

TEST(ViewCases, AMirroredViewShowsTheMirrorImage) {
  const Scene scene = hall();
  Camera camera = in_hall();
  camera.world_from_view = glm::scale(camera.world_from_view, {-1, 1, 1});
  EXPECT_TRUE(matches_cpu(expect_every_configuration_agrees(scene, camera), scene, camera));
}

TEST(ViewCases, ALeftHandedProjectionShowsTheFrontsOfThings) {
  const Scene scene = hall();
  const Camera camera{.world_from_view = glm::inverse(glm::lookAtLH(glm::vec3(0, 1.5F, 2), {0.5F, 1, -5}, {0, 1, 0})),
                      .projection = CustomProjection{glm::perspectiveLH_ZO(1.1F, 1.5F, 0.1F, 50.0F)}};
  EXPECT_TRUE(matches_cpu(expect_every_configuration_agrees(scene, camera), scene, camera));
}

TEST(ViewCases, ViewsOfDifferentSizesShareOneSubmitAndOneTarget) {
  const Scene scene = hall();
  const std::array<Viewport, 2> areas{Viewport{333, 77, 90, 50}, Viewport{5, 9, 61, 83}};
  const std::array cameras{in_hall(), look_at({2, 2, -10}, {0, 1, 0})};
  for (const Configuration& configuration : every_configuration()) {
    Renderer& renderer = shared_renderer(configuration.options);
    const Owned<WGPUTexture> target = ok(device().make_target(430, 130, WGPUTextureFormat_RGBA32Float));
    run([&](WGPUCommandEncoder encoder) {
      for (std::size_t i = 0; i < 2; ++i) {
        ok(renderer.draw(encoder, scene, cameras[i], {target.get(), areas[i]},
                         {.exposure = 1.0F, .linear_output = true, .shadows = false}));
      }
    });
    const Picture both = read_picture(target.get());
    for (std::size_t i = 0; i < 2; ++i) {
      EXPECT_TRUE(is_same(both.cropped(areas[i]), draw(renderer, scene, cameras[i], {areas[i].width, areas[i].height})))
          << configuration.name;
    }
    EXPECT_EQ(both.cropped({66, 0, 267, 130}).lit_share(), 0);
  }
}

TEST(ViewCases, OddSizes) {
  const Scene scene = hall();
  for (const glm::uvec2 size : {glm::uvec2(1, 1), {1280, 1}, {1, 300}, {137, 77}}) {
    EXPECT_GT(expect_every_configuration_agrees(scene, in_hall(Perspective{0.01F}), size).lit_share(), 0.9);
  }
}

TEST(ViewCases, LargeSizesThatNoTileDivides) {
  const Scene scene = hall();
  for (const auto& [strategy, size] : {std::pair(Culling::clustered, glm::uvec2(1921, 1081)),
                                       {Culling::grid, {1366, 768}},
                                       {Culling::tiled, {1366, 768}}}) {
    const Picture picture = draw(shared_renderer({.samples = 1, .culling = {strategy}}), scene, in_hall(), size);
    // This stride visits the last column.
    EXPECT_TRUE(matches_cpu(picture, scene, in_hall(), 2 * size.x - 1));
    EXPECT_EQ(picture.cropped({size.x - 1, size.y - 1, 1, 1}).lit_share(), 1);
  }
}

TEST(ViewCases, SliversAtGrazingAngles) {
  Scene scene;
  Random random(5);
  const Bounds space{{-2, -1.3F, -12}, {2, 1.3F, -2}};
  const MeshHandle sliver = ok(scene.meshes.add(quad({0, 0, 0}, {0.004F, 0, 0}, {0, 0.08F, -1.5F})));
  const MaterialHandle material = ok(scene.materials.add(plain()));
  for (int i = 0; i < 4000; ++i) {
    const glm::mat4 placed = glm::translate(glm::mat4(1), random.within(space));
    ok(scene.objects.add({sliver, material, glm::rotate(placed, random.between(0, 6.3F), {0, 0, 1})}));
  }
  add_idle_lights(scene.lights);
  ok(scatter_lights(scene.lights, space, {.count = 1500, .range = 0.45F}));
  EXPECT_GT(expect_every_configuration_agrees(scene, Camera{}).lit_share(), 0.1);
}

TEST(ViewCases, PanesAreLitByLightsThatReachNothingElse) {
  Scene scene;
  add_idle_lights(scene.lights);
  add(scene, quad({-10, 0, -20}, {10, 0, 0}, {0, 20, 0}));
  for (const float x : {-3.0F, 3.0F}) {
    add(scene, quad({x, 0, -10}, {2, 0, 0}, {0, 2, 0}), glass({1, 1, 1, 0.5F}));
    ok(scene.lights.add(PointLight{.position = {x, 0, -9.5F}, .range = 2}));
  }
  const Picture picture = expect_every_configuration_agrees(scene, Camera{});
  const std::optional<Hit> pane = cast_ray(scene, Camera{}, usual_size, {29, 33});
  ASSERT_TRUE(pane);
  const double half_of_pane = 0.5 * shade(*pane, scene.lights).r;
  EXPECT_GT(half_of_pane, 0.1);
  EXPECT_NEAR(picture.at(29, 33).r, half_of_pane, 0.01 * half_of_pane);
  EXPECT_NEAR(picture.at(71, 33).r, half_of_pane, 0.01 * half_of_pane);
}

TEST(ViewCases, ALitWallShowsThroughAMaskedFence) {
  Scene scene;
  add_idle_lights(scene.lights);
  add(scene, quad({0, 0, -10}, {20, 0, 0}, {0, 20, 0}));
  ok(scene.lights.add(PointLight{.position = {0, 0, -7}, .candela = 10, .range = 12}));
  const Picture wall = draw(scene, Camera{});

  Material fence = plain();
  fence.alpha_mode = AlphaMode::mask;
  fence.base_color_texture = {.image = ok(scene.images.add({2, 1, {255, 255, 255, 255, 255, 255, 255, 0}})),
                              .sampler = {.magnify = Filter::nearest, .minify = Filter::nearest},
                              .image_from_uv = {8, 0, 0, 1, 0.01F, 0}};
  add(scene, quad({0, 0, -3}, {3, 0, 0}, {0, 3, 0}), fence);
  const Picture fenced = expect_every_configuration_agrees(scene, Camera{});
  EXPECT_NEAR(fenced.lit_share(), 0.5, 0.08);
  for (std::size_t i = 0; i < wall.pixels.size(); ++i)
    EXPECT_TRUE(fenced.pixels[i] == wall.pixels[i] || fenced.pixels[i] == glm::vec3(0));
}

TEST(ViewCases, LayersOfGlassAndSolidPartsOfBlendedSurfacesGetTheirLights) {
  Scene scene;
  add_idle_lights(scene.lights);
  add(scene, quad({0, 0, -6}, {9, 0, 0}, {0, 9, 0}));
  Material pane = plain();
  pane.transmission.strength = 0.7F;
  add(scene, quad({-1, 0, -3}, {1.5F, 0, 0.3F}, {0, 1, 0}), pane);
  add(scene, quad({0, 0, -5}, {2, 0, 0}, {0, 2, 0.3F}), pane);
  // Solid along two of its triangles, and fading over the other two.
  Mesh leaf;
  for (const float x : {-1.0F, 1.0F}) {
    const Mesh half = quad({x, 0, -4 + 0.4F * x}, {1, 0, 0.4F}, {0, 1, 0});
    for (const std::uint32_t index : half.indices) {
      leaf.positions.push_back(half.positions[index]);
      leaf.colors.emplace_back(1, 1, 1, half.positions[index].x > 1 ? 0.2F : 1);
    }
  }
  add(scene, leaf, glass(glm::vec4(1)));
  Random random(5);
  for (int i = 0; i < 300; ++i) {
    ok(scene.lights.add(
        PointLight{.position = random.within({{-5, -3, -6}, {5, 3, -2}}), .color = random.color(), .range = 1}));
  }
  EXPECT_GT(expect_every_configuration_agrees(scene, Camera{}).lit_share(), 0.5);
}

}  // namespace
}  // namespace farol::test
