// The order in which blended surfaces cover each other.

#include <glm/gtc/matrix_transform.hpp>

#include "core/expectations.hpp"
#include "render/veils.hpp"

namespace farol::test {
namespace {

TEST(Blending, PanesGoBackToFrontWhateverTheirOrderInTheScene) {
  Scene scene;
  add(scene, quad({0, 0, -3}, {3, 0, 0}, {0, 3, 0}), {.base_color = {0, 0, 1, 1}, .unlit = true});
  const auto add_pane = [&](float z, glm::vec4 color) {
    add(scene, quad({0, 0, z}, {1, 0, 0}, {0, 1, 0}),
        {.base_color = color, .alpha_mode = AlphaMode::blend, .unlit = true});
  };
  add_pane(-1, {1, 0, 0, 0.5F});
  add_pane(-4, {1, 1, 1, 1});
  add_pane(-2, {0, 1, 0, 0.25F});
  EXPECT_TRUE(is_near(draw(scene, Camera{}).middle(), {0.5F, 0.125F, 0.375F}, 1e-3));
}

TEST(Blending, OpaquePartsOfOneMeshHideWhatIsBehindThemInAnyOrder) {
  // From near to far, which is the wrong order to blend in, and kept so, which leaves it to the depth buffer.
  Mesh panes = merged({pane(-2, {0, 0, 1, 0.5F}), pane(-3, {0, 1, 0, 1}), pane(-4, {1, 0, 0, 1})});
  panes.presorted = true;
  Scene scene;
  add(scene, panes, veil());
  for (const bool prepass : {true, false}) {
    Renderer& renderer = shared_renderer({.prepass = prepass});
    EXPECT_TRUE(is_near(draw(renderer, scene, Camera{}).middle(), glm::vec3(0, 0.5F, 0.5F), 1e-3));
    EXPECT_EQ(renderer.resource_use().visible_objects, 1);
  }
}

TEST(Blending, AnOpaqueDecalCoversTheSurfaceThatItLiesIn) {
  const Mesh wall = quad({0, 0, -2}, {9, 0, 0}, {0, 9, 0});
  Scene scene;
  add(scene, wall, {.base_color = {0, 1, 0, 1}, .alpha_mode = AlphaMode::blend, .unlit = true});
  add(scene, wall, {.base_color = {1, 0, 0, 1}, .double_sided = true, .unlit = true});
  EXPECT_EQ(draw(scene, Camera{}).middle(), glm::vec3(0, 1, 0));
}

TEST(Blending, LayersOfOneMeshGoBackToFrontFromAnySideInEveryConfiguration) {
  Scene scene;
  add(scene, three_panes(), veil(true));
  Camera orthographic = from_z(-5);
  orthographic.projection = Orthographic{.half_width = 2, .half_height = 2};
  EXPECT_TRUE(is_near(expect_every_configuration_agrees(scene, from_z(5)).middle(), red_nearest, 1e-3));
  EXPECT_TRUE(is_near(draw(scene, from_z(-5)).middle(), blue_nearest, 1e-3));
  EXPECT_TRUE(is_near(draw(scene, orthographic).middle(), blue_nearest, 1e-3));
  EXPECT_TRUE(is_near(draw(scene, from_z(0.5F)).middle(), glm::vec3(0, 0.5F, 0.25F), 1e-3));

  ok(scene.materials.set(scene.materials.handle_at(0), veil()));
  EXPECT_TRUE(is_near(draw(scene, from_z(5)).middle(), glm::vec3(0.5F, 0, 0.25F), 1e-3));
}

TEST(Blending, AnOrderedMeshIsLitAsItsPartsAreAsObjects) {
  const std::vector parts{pane(1, {1, 0.5F, 0.5F, 0.5F}), pane(-1, {0.5F, 0.5F, 1, 0.5F}),
                          pane(0, {0.5F, 1, 0.5F, 0.5F}, -1)};
  Material material = glass(glm::vec4(1));
  material.double_sided = true;
  Scene apart;
  add_idle_lights(apart.lights);
  Random random(7);
  for (int i = 0; i < 200; ++i) {
    ok(apart.lights.add(
        PointLight{.position = random.within({{-1, -1, -1}, {1, 1, 1.5F}}), .color = random.color(), .range = 0.4F}));
  }
  Scene whole = apart;
  add(whole, merged(parts), material);
  for (const Mesh& part : parts) add(apart, merged({part}), material);
  const Picture expected = draw(apart, from_z(3));
  EXPECT_GT(expected.lit_share(), 0.3);
  EXPECT_TRUE(is_same(expect_every_configuration_agrees(whole, from_z(3)), expected));
}

TEST(Blending, TheOrderWithinAMeshFollowsEachObjectAndEveryEdit) {
  Scene scene;
  const ObjectHandle first = add(scene, three_panes(), veil(true));
  Object object = *scene.objects.find(first);
  EXPECT_TRUE(is_near(draw(scene, from_z(5)).middle(), red_nearest, 1e-3));
  for (const glm::vec3 scale : {glm::vec3(-1, 1, -1), {1, 1, -2}}) {
    object.world_from_mesh = glm::scale(glm::mat4(1), scale);
    ok(scene.objects.set(first, object));
    EXPECT_TRUE(is_near(draw(scene, from_z(5)).middle(), blue_nearest, 1e-3));
  }

  object.world_from_mesh = glm::translate(glm::mat4(1), {0, 0, -5});
  ok(scene.objects.add(object));
  EXPECT_TRUE(is_near(draw(scene, from_z(5)).middle(), blue_nearest + red_nearest / 8.0F, 1e-3));

  ok(scene.meshes.set(object.mesh,
                      merged({pane(1, {0, 1, 0, 0.5F}), pane(0, {1, 0, 0, 0.5F}), pane(-1, {0, 0, 0, 0})})));
  EXPECT_TRUE(is_near(draw(scene, from_z(5)).middle(), glm::vec3(0.5625F, 0.375F, 0), 1e-3));
}

TEST(Blending, APresortedMeshIsBlendedAsListed) {
  Mesh mesh = three_panes();
  mesh.presorted = true;
  Scene scene;
  add(scene, mesh, veil(true));
  for (const float z : {5.0F, -5.0F})
    EXPECT_TRUE(is_near(draw(scene, from_z(z)).middle(), glm::vec3(0.125F, 0.5F, 0.25F), 1e-3));
}

TEST(Blending, EachViewInASubmitHasItsOwnOrder) {
  Scene scene;
  add(scene, three_panes(), veil(true));
  const Owned<WGPUTexture> target = ok(device().make_target(22, 11, WGPUTextureFormat_RGBA32Float));
  const auto view = [&](WGPUCommandEncoder encoder, std::uint32_t x, float z) {
    return shared_renderer().draw(encoder, scene, from_z(z), {target.get(), Viewport{x, 0, 11, 11}},
                                  {.exposure = 1, .linear_output = true});
  };
  ok(device().submit([&](WGPUCommandEncoder encoder) {
    ok(view(encoder, 0, 5));
    return view(encoder, 11, -5);
  }));
  const Picture both = read_picture(target.get());
  EXPECT_TRUE(is_near(both.at(5, 5), red_nearest, 1e-3));
  EXPECT_TRUE(is_near(both.at(16, 5), blue_nearest, 1e-3));
}

}  // namespace
}  // namespace farol::test
