// Blended surfaces that no order of drawing gets right.

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "core/expectations.hpp"
#include "render/veils.hpp"

namespace farol::test {
namespace {

/// Large triangles before the default camera, which cross each other everywhere. One in six is opaque.
std::vector<Mesh> shards(std::uint32_t seed) {
  Random random(seed);
  // With an even seed, some reach past the eye.
  const Bounds room{{-2, -1.5F, -6}, {2, 1.5F, seed % 2 == 0 ? 1 : -2}};
  std::vector<Mesh> parts(24);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i] = colored({.positions = {random.within(room), random.within(room), random.within(room)}},
                       {random.color(), i % 6 == 0 ? 1 : random.between(0.1F, 0.9F)});
  }
  return parts;
}

/// What the default camera sees at a point of the picture.
glm::vec3 blend_along_ray(const std::vector<Mesh>& triangles, glm::dvec2 pixel) {
  glm::vec3 seen(0);
  for (const glm::vec4 color : colors_along_ray(triangles, pixel)) seen = glm::mix(seen, glm::vec3(color), color.a);
  return seen;
}

/// Some pixels must differ, as a sample may lie within rounding of an edge.
double share_unlike_rays(const Picture& picture, const std::vector<Mesh>& triangles, std::uint32_t samples) {
  const std::vector<glm::dvec2> eighths =
      samples == 1 ? std::vector<glm::dvec2>{{4, 4}} : std::vector<glm::dvec2>{{3, 1}, {7, 3}, {1, 5}, {5, 7}};
  int unlike = 0;
  for (std::uint32_t y = 0; y < usual_size.y; ++y) {
    for (std::uint32_t x = 0; x < usual_size.x; ++x) {
      glm::vec3 sum(0);
      for (const glm::dvec2 at : eighths) sum += blend_along_ray(triangles, glm::dvec2(x, y) + at / 8.0);
      unlike += is_near(picture.at(x, y), sum / static_cast<float>(samples), 5e-3) ? 0 : 1;
    }
  }
  return unlike / static_cast<double>(picture.pixels.size());
}

/// Red is nearer on the left, and blue on the right.
std::vector<Mesh> crossing_panes() {
  return {colored(quad({0, 0, 0}, {2, 0, -1}, {0, 2, 0}), {1, 0, 0, 0.5F}),
          colored(quad({0, 0, 0}, {2, 0, 1}, {0, 2, 0}), {0, 0, 1, 0.5F})};
}

Scene scene_of(const std::vector<Mesh>& parts) {
  Scene scene;
  for (const Mesh& part : parts) add(scene, part, veil(true));
  return scene;
}

void expect_crossing(const Picture& picture) {
  const glm::uvec2 middle = picture.size / 2U;
  EXPECT_TRUE(is_near(picture.at(middle.x - 5, middle.y), {0.5F, 0, 0.25F}, 1e-3));
  EXPECT_TRUE(is_near(picture.at(middle.x + 5, middle.y), {0.25F, 0, 0.5F}, 1e-3));
}

/// The names of the passes of one frame.
std::vector<std::string> passes_for(const Scene& scene, const Camera& camera, glm::uvec2 size = usual_size) {
  PassTimer timer(device().get());
  draw(scene, camera, size, {.timer = &timer});
  return timer.passes();
}

TEST(OrderIndependent, RandomTrianglesBlendAsRaysMeetThemAtEverySample) {
  for (std::uint32_t seed = 1; seed <= 5; ++seed) {
    const std::vector<Mesh> triangles = shards(seed);
    for (const Scene& scene : {scene_of(triangles), scene_of({merged(triangles)})}) {
      for (const RendererOptions& options : {one_sample, RendererOptions{}, RendererOptions{.prepass = false}}) {
        const Picture picture = draw(shared_renderer(options), scene, Camera{});
        EXPECT_GT(picture.lit_share(), 0.15);
        EXPECT_LT(share_unlike_rays(picture, triangles, options.samples), 0.002 * options.samples)
            << seed << ", " << scene.objects.size() << " objects, " << options.samples << " samples";
      }
    }
  }
}

TEST(OrderIndependent, CrossingPanesAreRightOnBothSidesInEveryConfiguration) {
  const Scene scene = scene_of(crossing_panes());
  expect_crossing(expect_every_configuration_agrees(scene, from_z(5)));
  Camera orthographic = from_z(5);
  orthographic.projection = Orthographic{.half_width = 2, .half_height = 2};
  expect_crossing(draw(scene, orthographic));
}

TEST(OrderIndependent, TheNearEndOfALongPaneCoversASmallOneBehindIt) {
  // The small one's centre is the nearer of the two.
  const Scene scene = scene_of({colored(quad({1, 0, -10}, {0, 0, 10}, {0, 1, 0}), {1, 0, 0, 0.5F}),
                                colored(quad({2, 0, -6}, {0.5F, 0, 0}, {0, 1, 0}), {0, 0, 1, 0.5F})});
  EXPECT_TRUE(is_near(draw(scene, look_at(glm::vec3(0), {2, 0, -6})).middle(), {0.5F, 0, 0.25F}, 1e-3));
}

TEST(OrderIndependent, ABoxShowsItsInsideBehindItsOutside) {
  Mesh mesh = box({glm::vec3(-1), glm::vec3(1)});
  for (const glm::vec3 corner : mesh.positions) mesh.colors.emplace_back(corner.z > 0, 0, corner.z < 0, 0.5F);
  EXPECT_TRUE(is_near(draw(scene_of({mesh}), from_z(5)).middle(), {0.5F, 0, 0.25F}, 1e-3));
  EXPECT_TRUE(is_near(draw(scene_of({mesh}), from_z(-5)).middle(), {0.25F, 0, 0.5F}, 1e-3));
}

TEST(OrderIndependent, APoseMayTurnTheOrderOfAMeshRound) {
  // Flat at rest.
  Mesh mesh = merged({pane(0, {1, 0, 0, 0.5F}), pane(0, {0, 0, 1, 0.5F})});
  mesh.morph_targets = {{.positions = std::vector(12, glm::vec3(0))}};
  std::fill_n(mesh.morph_targets[0].positions.begin(), 6, glm::vec3(0, 0, 1));
  Scene scene;
  const ObjectHandle handle = add(scene, mesh, veil());
  Object object = *scene.objects.find(handle);
  object.pose = ok(scene.poses.add({.morph_weights = {1}}));
  ok(scene.objects.set(handle, object));
  EXPECT_TRUE(is_near(draw(scene, from_z(5)).middle(), {0.5F, 0, 0.25F}, 1e-3));
  ok(scene.poses.set(object.pose, {.morph_weights = {-1}}));
  EXPECT_TRUE(is_near(draw(scene, from_z(5)).middle(), {0.25F, 0, 0.5F}, 1e-3));
}

TEST(OrderIndependent, InOnePlaneWhatComesLaterIsOnTop) {
  const glm::mat4 askew = glm::rotate(glm::mat4(1), 1.1F, glm::normalize(glm::vec3(1, 3, 0)));
  const std::vector parts{colored(quad({0, 0, 0}, {9, 0, 0}, {0, 9, 0}), {1, 0, 0, 0.5F}),
                          colored(quad({0.3F, 0, 0}, {2, 1, 0}, {-1, 2, 0}), {0, 0, 1, 0.5F}), pane(-1, {0, 1, 0, 0})};
  for (const std::vector<Mesh>& meshes : {parts, {merged(parts)}}) {
    Scene scene;
    for (const Mesh& mesh : meshes) add(scene, mesh, veil(true), askew);
    for (const RendererOptions& options : {one_sample, RendererOptions{}}) {
      for (const glm::vec3 pixel : draw(shared_renderer(options), scene, from_z(5)).cropped({45, 28, 11, 11}).pixels)
        ASSERT_TRUE(is_near(pixel, {0.25F, 0, 0.5F}, 1e-3));
    }
  }
}

TEST(OrderIndependent, InOnePlaneTheLaterObjectIsOnTopWhateverTheirIndices) {
  // The low 16 bits of the later index are lower than the earlier's, or the same.
  for (const std::uint32_t later : {0x10000U, 0x10001U}) {
    Scene scene;
    ok(scene.objects.add({}));
    add(scene, pane(0, {0, 0, 1, 0.5F}), veil());
    while (scene.objects.size() < later) ok(scene.objects.add({}));
    add(scene, pane(0, {1, 0, 0, 0.5F}), veil());
    EXPECT_TRUE(is_near(draw(scene, look_at({1, 1, 5}, glm::vec3(0))).middle(), {0.5F, 0, 0.25F}, 1e-3)) << later;
  }
}

TEST(OrderIndependent, ADecalJustBeforeItsPaneIsOnTopThoughItComesFirst) {
  const Scene scene = scene_of({pane(0.002F, {1, 0, 0, 0.5F}, 0.9F), pane(0, {0, 0, 1, 0.5F})});
  Camera camera = look_at({7, 0, 7}, glm::vec3(0));
  EXPECT_TRUE(is_near(draw(scene, camera, {301, 201}).middle(), {0.5F, 0, 0.25F}, 1e-3));
  camera.projection = Orthographic{.half_width = 2, .half_height = 2, .far_plane = 1e5F};
  EXPECT_TRUE(is_near(draw(scene, camera).middle(), {0.5F, 0, 0.25F}, 1e-3));
}

TEST(OrderIndependent, CardsInOnePlaneKeepTheirOrderAsTheCameraTurnsWithThem) {
  for (int heading = 0; heading < 16; ++heading) {
    const Camera camera = look_at({1, 0.5F, 0}, {9 * std::sin(heading), 2, 9 * std::cos(heading)});
    Scene scene;
    add(scene, pane(0, {1, 0, 0, 0.5F}), veil(), glm::translate(camera.world_from_view, {0.3F, 0.1F, -2}));
    add(scene, pane(0, {0, 0, 1, 0.5F}), veil(), glm::translate(camera.world_from_view, {-0.2F, 0.4F, -2}));
    EXPECT_TRUE(is_near(draw(scene, camera).middle(), {0.25F, 0, 0.5F}, 1e-3)) << heading;
  }
}

TEST(OrderIndependent, LinesInASurfaceAreOnTopOfItThroughout) {
  const Mesh lines{.topology = Topology::lines,
                   .positions = {{-1, -0.8F, 0}, {1, 0.9F, 0}, {0.2F, -1, 0}, {0.3F, 1, 0}}};
  const Picture picture =
      draw(scene_of({pane(0, {0, 0, 1, 0.5F}), colored(lines, {1, 0, 0, 0.5F})}), look_at({2, 1.5F, 2}, glm::vec3(0)));
  EXPECT_GT(picture.mean().r, 0.003);
  for (const glm::vec3 pixel : picture.pixels) ASSERT_TRUE(pixel.r == 0 || pixel.r > 0.49F) << pixel.r;
}

TEST(OrderIndependent, AnEdgeBeforeABrightSurfaceStaysSmooth) {
  const auto picture_of = [](bool unsortable) {
    Scene scene;
    add(scene, quad({0, 0, -1}, {9, 0, 0}, {0, 9, 0}),
        {.base_color = {0, 0, 0, 0.9F}, .emissive = glm::vec3(20), .alpha_mode = AlphaMode::blend});
    std::vector parts{colored(quad({0, 0, 0}, {1, 0.3F, 0}, {-0.3F, 1, 0}), {0, 0, 0, 0.997F})};
    if (unsortable) parts.push_back(pane(-2, glm::vec4(0)));
    add(scene, merged(parts), veil());
    return draw_into(WGPUTextureFormat_RGBA32Float, shared_renderer({}), scene, from_z(4), usual_size, {.exposure = 1});
  };
  const Picture expected = picture_of(false);
  const Picture actual = picture_of(true);
  for (std::size_t i = 0; i < actual.pixels.size(); ++i)
    ASSERT_TRUE(is_near(actual.pixels[i], expected.pixels[i], 0.03)) << i;
}

TEST(OrderIndependent, ThereIsRoomForOnePartOfASparseMeshSeenCloseUp) {
  const Mesh far_part = colored(quad({50, 50, 50}, {1, 0, 0}, {0, 1, 0}), glm::vec4(1));
  const Scene scene = scene_of({merged({three_panes(), far_part})});
  for (const glm::vec3 pixel :
       draw(scene, look_at({0, 0, 5}, glm::vec3(0), Perspective{.vertical_fov = 0.2F}), {700, 700}).pixels)
    ASSERT_TRUE(is_near(pixel, red_nearest, 1e-3));
}

TEST(OrderIndependent, ATriangleListedTwiceBlendsTwice) {
  Mesh mesh = three_panes();
  for (std::uint32_t corner = 0; corner < 12; ++corner) mesh.indices.push_back(corner % 6);
  for (std::uint32_t corner = 6; corner < 12; ++corner) mesh.indices.push_back(corner);
  EXPECT_TRUE(is_near(draw(scene_of({mesh}), from_z(5)).middle(), {0.75F, 0, 0.125F}, 1e-3));
}

TEST(OrderIndependent, ItLiesBetweenWhatIsBehindItAndBeforeItAndMayBeBehindGlass) {
  Scene scene = scene_of({pane(-3, {0, 1, 0, 1}), pane(-2, {0, 0, 0, 0.5F}), three_panes(), pane(2, {0, 1, 0, 0.5F})});
  const glm::vec3 expected = 0.5F * (red_nearest + glm::vec3(0, 1.0F / 16 + 1, 0));
  EXPECT_TRUE(is_near(draw(scene, from_z(5)).middle(), expected, 1e-3));

  Scene glazed = scene_of({three_panes()});
  add(glazed, quad({0, 0, 2}, {1, 0, 0}, {0, 1, 0}),
      {.roughness = 0, .specular = {.ior = 1}, .transmission = {.strength = 1}});
  add(glazed, three_panes(), veil(true), glm::translate(glm::mat4(1), {0, 0, 3.5F}));
  EXPECT_TRUE(is_near(draw(glazed, from_z(6)).middle(), 1.125F * red_nearest, 2e-3));
}

TEST(OrderIndependent, ItsAlphaIsThatOfAllItsLayers) {
  const Owned<WGPUTexture> target = ok(device().make_target(1, 1, WGPUTextureFormat_RGBA8Unorm));
  const Scene scene = scene_of({three_panes()});
  ok(device().submit([&](WGPUCommandEncoder encoder) {
    return shared_renderer().draw(encoder, scene, from_z(3), {target.get()}, {.background = Background::transparent});
  }));
  EXPECT_EQ(ok(device().read(target.get()))[3], 223);
}

TEST(OrderIndependent, ADiagnosticViewShowsItsNearestSurface) {
  EXPECT_NEAR(draw(scene_of({three_panes()}), from_z(5), usual_size, {.show = Show::depth}).middle().x, 4, 1e-2);
}

TEST(OrderIndependent, BandsAndStripsLeaveNoSeam) {
  // Clear panes take no room, but are given it.
  std::vector<Mesh> parts = crossing_panes();
  parts.insert(parts.end(), 60, colored(quad({0, 0, 0}, {2, 0, 0}, {0, 2, 0}), glm::vec4(0)));
  const Scene scene = scene_of(parts);
  const glm::uvec2 size(401, 601);
  EXPECT_GT(std::ranges::count(passes_for(scene, from_z(3), size), "fragments"), 2);
  const Picture whole = draw(scene, from_z(3), size);
  expect_crossing(whole);
  EXPECT_TRUE(is_same(whole, draw(scene_of(crossing_panes()), from_z(3), size)));

  const Owned<WGPUTexture> target = ok(device().make_target(size.x, size.y, WGPUTextureFormat_RGBA32Float));
  for (const Strip strip : {Strip{0, 77}, {77, 401}, {478, 123}}) {
    ok(device().submit([&](WGPUCommandEncoder encoder) {
      return shared_renderer().draw(encoder, scene, from_z(3), {target.get()},
                                    {.exposure = 1, .linear_output = true, .strip = strip});
    }));
  }
  EXPECT_TRUE(is_same(read_picture(target.get()), whole));
}

TEST(OrderIndependent, InAPixelWithTooManyFragmentsTheNearestWin) {
  for (const std::size_t far_count : {126, 127, 128, 400}) {
    // The nearest two come first, and the rest are so many that they are all but opaque.
    std::vector<Mesh> parts{pane(1, {1, 0, 0, 0.5F}), pane(0, {0, 0, 1, 0.5F})};
    for (std::size_t i = 0; i < far_count; ++i)
      parts.push_back(pane(-1 - 0.01F * static_cast<float>(i), {0, 1, 0, 0.1F}, 9));
    for (const RendererOptions& options : {one_sample, RendererOptions{}}) {
      const glm::vec3 middle = draw(shared_renderer(options), scene_of({merged(parts)}), from_z(5), {9, 9}).middle();
      EXPECT_TRUE(is_near(middle, {0.5F, 0.25F, 0.25F}, 0.01)) << far_count << ", " << options.samples << " samples";
    }
  }
}

TEST(OrderIndependent, TheFragmentsThatAListLeavesOutStillAddTheirLight) {
  // So faint that the farthest 172 give nearly half of the light.
  std::vector<Mesh> parts;
  parts.reserve(300);
  for (int i = 0; i < 300; ++i)
    parts.push_back(pane(-0.01F * static_cast<float>(i), {i < 128, i >= 128, 0, 0.004F}, 9));
  const glm::vec3 middle = draw(scene_of({merged(parts)}), from_z(5), {9, 9}).middle();
  EXPECT_NEAR(middle.r, 1 - std::pow(0.996, 128), 0.015);
  EXPECT_NEAR(middle.g, std::pow(0.996, 128) - std::pow(0.996, 300), 0.015);
}

TEST(OrderIndependent, InABandWithoutRoomTheNearestWin) {
  // A vast sheet to the side makes the mesh seem to have one layer.
  std::vector<Mesh> parts{pane(0.1F, {1, 0, 0, 0.5F}), pane(0, {0, 0, 1, 0.5F}),
                          colored(quad({99, 0, 0}, {90, 0, 0}, {0, 90, 0}), glm::vec4(0))};
  parts.insert(parts.end(), 40, pane(-1, {0, 1, 0, 0.25F}));
  const Picture picture = draw(scene_of({merged(parts)}), from_z(0.5F), {170, 170});
  for (const glm::vec3 pixel : picture.pixels) ASSERT_TRUE(is_near(pixel, {0.5F, 0.25F, 0.25F}, 0.01));
}

TEST(OrderIndependent, ObjectsThatCanBeDrawnInOrderCostNothingMore) {
  Scene scene;
  // Cards that face a camera which looks askew, and beside them two at one depth that are apart on the screen.
  const Camera camera = look_at({3, 4, 5}, glm::vec3(0));
  for (const glm::vec3 at : {glm::vec3(0, 0, -9), {0.1F, 0, -9.01F}, {0, 0.2F, -9.02F}})
    add(scene, pane(0, {1, 0, 0, 0.5F}), veil(true), glm::translate(camera.world_from_view, at));
  for (const float x : {-4.0F, 4.0F}) {
    add(scene, colored(box({glm::vec3(-0.2F), glm::vec3(0.2F)}), {1, 0, 0, 0.5F}), veil(),
        glm::translate(camera.world_from_view, {x, 0, -9}));
  }
  EXPECT_EQ(std::ranges::count(passes_for(scene, camera), "fragments"), 0);
  EXPECT_EQ(shared_renderer().resource_use().visible_objects, 5);
}

TEST(OrderIndependent, PresortedMeshesThatCrossGoByTheirCentres) {
  std::vector<Mesh> parts = crossing_panes();
  for (Mesh& part : parts) part.presorted = true;
  EXPECT_EQ(std::ranges::count(passes_for(scene_of(parts), from_z(5)), "fragments"), 0);
}

TEST(OrderIndependent, ItsMemoryIsFreedSomeViewsAfterItIsGone) {
  Renderer renderer = ok(Renderer::create(device().get(), one_sample));
  const Scene scene = scene_of({three_panes()});
  const auto bytes_after = [&](const Camera& camera, int views) {
    for (int view = 0; view < views; ++view) draw(renderer, scene, camera, {9, 9});
    return renderer.resource_use().gpu_bytes;
  };
  const Camera away = look_at({0, 0, 5}, {0, 0, 9});
  const std::uint64_t without = bytes_after(away, 1);
  EXPECT_GT(bytes_after(from_z(5), 1), without);
  EXPECT_EQ(bytes_after(away, 64), without);
}

}  // namespace
}  // namespace farol::test
