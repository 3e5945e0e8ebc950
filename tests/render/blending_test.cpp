// The order in which blended surfaces cover each other.

#include <glm/gtc/matrix_transform.hpp>

#include "core/expectations.hpp"
#include "support/pictures.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

Material veil(bool double_sided = false) {
  return {.alpha_mode = AlphaMode::blend, .double_sided = double_sided, .unlit = true};
}

/// It faces +Z, or away for a negative width.
Mesh pane(float z, glm::vec4 color, float half_width = 1) {
  Mesh mesh = quad({0, 0, z}, {half_width, 0, 0}, {0, 1, 0});
  mesh.colors.assign(mesh.positions.size(), color);
  return mesh;
}

/// Without indices.
Mesh merged(const std::vector<Mesh>& parts) {
  Mesh whole;
  for (const Mesh& part : parts) {
    for (std::size_t corner = 0; corner < part.corner_count(); ++corner) {
      whole.positions.push_back(part.positions[part.vertex_at(corner)]);
      whole.colors.push_back(part.colors[part.vertex_at(corner)]);
    }
  }
  return whole;
}

/// In an order that is wrong from either side. The green one faces the other way.
Mesh three_panes() {
  return merged({pane(1, {1, 0, 0, 0.5F}), pane(-1, {0, 0, 1, 0.5F}), pane(0, {0, 1, 0, 0.5F}, -1)});
}
const glm::vec3 red_nearest(0.5F, 0.25F, 0.125F);
const glm::vec3 blue_nearest(0.125F, 0.25F, 0.5F);

Camera from_z(float z) { return look_at({0, 0, z}, glm::vec3(0)); }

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

TEST(Blending, AStillViewUploadsNoOrder) {
  Scene scene;
  add(scene, merged(std::vector(1000, three_panes())), veil(true));
  const auto bytes_for = [&](float z) {
    const std::uint64_t before = shared_renderer().resource_use().uploaded_bytes;
    draw(scene, from_z(z), {3, 3});
    return shared_renderer().resource_use().uploaded_bytes - before;
  };
  bytes_for(5);
  const std::uint64_t moved = bytes_for(-5);
  EXPECT_EQ(moved - bytes_for(-5), 6000 * sizeof(glm::uvec3));
}

TEST(Blending, PastTheLimitTheFarthestObjectsAreDrawnUnordered) {
  Scene scene;
  Object object = *scene.objects.find(add(scene, three_panes(), veil(true)));
  object.world_from_mesh = glm::translate(glm::mat4(1), {30, 0, -100});
  for (int i = 0; i < 2047; ++i) ok(scene.objects.add(object));
  draw(scene, from_z(5));
  // One for each object, and one for the opaque places of all.
  EXPECT_EQ(shared_renderer().resource_use().draw_calls, 2048 + 1);

  ok(scene.objects.add(object));
  EXPECT_TRUE(is_near(draw(scene, from_z(5)).middle(), red_nearest, 1e-3));
  EXPECT_EQ(shared_renderer().resource_use().draw_calls, 2048 + 1 + 2) << "back faces, then front faces";
}

}  // namespace
}  // namespace farol::test
