// Several views of one scene, in one submit and from frame to frame.

#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>

#include "core/expectations.hpp"
#include "support/pictures.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

float exposure_of(Renderer& renderer, std::uint32_t view_index) {
  float exposure = -1;
  renderer.read_exposure([&](float read) { exposure = read; }, view_index);
  ok(device().wait());
  return exposure;
}

TEST(Views, EachOfOneSubmitIsItsOwnHoweverManyThereAre) {
  // Each view sees 56,000 of these, and so uploads 224 kB of instances. Two rows of them take turns.
  Scene scene;
  const MeshHandle mesh = ok(scene.meshes.add({.topology = Topology::points, .positions = {{0, 0, 0}}}));
  const std::array materials{ok(scene.materials.add({.base_color = {1, 0, 0, 1}, .unlit = true})),
                             ok(scene.materials.add({.base_color = {0, 1, 0, 1}, .unlit = true}))};
  for (std::uint32_t i = 0; i < 112'000; ++i) {
    ok(scene.objects.add({mesh, materials[i % 2], glm::translate(glm::mat4(1), {i % 2 * 100, 0, -3})}));
  }
  // The third view shows the first row again, so that no two views 16 or 17 apart are alike by chance.
  const auto row_of = [](std::uint32_t view) { return view % 3 % 2; };
  for (const std::uint32_t count : {16, 17, 40}) {
    const Owned<WGPUTexture> target = ok(device().make_target(count, 1, WGPUTextureFormat_RGBA32Float));
    run([&](WGPUCommandEncoder encoder) {
      for (std::uint32_t view = 0; view < count; ++view) {
        const glm::vec3 eye(row_of(view) * 100, 0, 0);
        ok(shared_renderer().draw(encoder, scene, look_at(eye, eye - glm::vec3(0, 0, 1)),
                                  {target.get(), Viewport{view, 0, 1, 1}},
                                  {.exposure = static_cast<float>(view + 1), .linear_output = true}));
      }
    });
    const Picture picture = read_picture(target.get());
    for (std::uint32_t view = 0; view < count; ++view) {
      glm::vec3 expected(0);
      expected[static_cast<glm::length_t>(row_of(view))] = static_cast<float>(view + 1);
      EXPECT_EQ(picture.at(view, 0), expected) << "view " << view << " of " << count;
    }
  }
}

/// Two floors far apart, each with a box under a lamp. The second lamp is a hundred times as strong.
Scene two_rooms() {
  Scene scene;
  for (const float x : {0.0F, 100.0F}) {
    const glm::mat4 place = glm::translate(glm::mat4(1), {x, 0, 0});
    add(scene, floor(5), plain(), place);
    add(scene, box({{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}}), plain(), place);
    ok(scene.lights.add(PointLight{.position = {x + 1, 3, 0}, .candela = x + 1, .range = 9}));
  }
  return scene;
}

// Far enough for the maps of both to fit the atlas together.
const std::array cameras{look_at({0, 20, 20}, {0, 0, 0}), look_at({100, 20, 20}, {100, 0, 0})};

TEST(Views, KeepTheirExposureWhileOthersAndStatisticsAreDrawn) {
  const Scene scene = two_rooms();
  Renderer& renderer = shared_renderer();
  const auto show = [&](std::uint32_t view, std::optional<float> exposure = {}) {
    draw_into(WGPUTextureFormat_RGBA8Unorm, renderer, scene, cameras[view], usual_size,
              {.exposure = exposure, .view_index = view});
  };
  show(0);
  const float alone = exposure_of(renderer, 0);
  show(1);
  measure(renderer, scene, cameras[0]);
  EXPECT_EQ(exposure_of(renderer, 0), alone);
  EXPECT_NEAR(exposure_of(renderer, 1), alone / 101, alone / 101 * 0.02);
  show(1, 7.0F);
  EXPECT_EQ(exposure_of(renderer, 0), alone);
  EXPECT_EQ(exposure_of(renderer, 1), 7);
  EXPECT_EQ(exposure_of(renderer, 2), 0);
}

TEST(Views, ThatTakeTurnsHaveTheirOwnShadowsAndFollowEdits) {
  Scene scene = two_rooms();
  Renderer& renderer = shared_renderer();
  Renderer& alone = shared_renderer({.samples = 1, .culling = {Culling::none}});
  for (int frame = 0; frame < 4; ++frame) {
    if (frame == 2) ok(scene.objects.remove(scene.objects.handle_at(3)));
    for (const std::uint32_t view : {0, 1}) {
      const Picture picture = draw_with_shadows(renderer, scene, cameras[view], usual_size, {.view_index = view});
      if (frame % 2 == 1) {
        EXPECT_EQ(renderer.resource_use().shadow_faces_drawn, 0);
      }
      EXPECT_TRUE(is_same(picture, draw_with_shadows(alone, scene, cameras[view])))
          << "frame " << frame << ", view " << view;
    }
  }
}

TEST(Views, AnIndexPastTheLimitIsRefused) {
  const auto warm = [](std::uint32_t view_index) {
    return device().submit([&](WGPUCommandEncoder encoder) {
      return shared_renderer().warm(encoder, Scene{}, {.view_index = view_index});
    });
  };
  EXPECT_TRUE(warm(255));
  EXPECT_EQ(error_of(warm(256)), "view index 256 is past the limit of 255");
}

}  // namespace
}  // namespace farol::test
