// Lamps inside meshes: which shine out, and which are reported as walled in.

#include <gmock/gmock.h>

#include "shadows/yard.hpp"

namespace farol::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// A closed room with a lamp behind the camera.
class Lamp : public testing::Test {
 protected:
  Lamp() {
    add(scene, box({{-5, -2, -5}, {5, 2, 5}}, true));
    ok(scene.lights.add(PointLight{.position = place, .candela = 20}));
  }

  ObjectHandle enclose(glm::vec3 half_size, const Material& material = plain(), bool facing_in = false) {
    return add(scene, box({place - half_size, place + half_size}, facing_in), material);
  }
  [[nodiscard]] Picture unshadowed() const { return draw(shared_renderer(small_maps), scene, {}); }
  [[nodiscard]] Picture shadowed() const { return draw_shadowed(scene, {}); }
  [[nodiscard]] std::vector<std::uint32_t> walled_in() const {
    static_cast<void>(shadowed());
    std::vector<std::uint32_t> found{999};
    shared_renderer(small_maps).read_walled_in_lights([&](std::vector<std::uint32_t> read) {
      found = std::move(read);
    });
    ok(device().wait());
    return found;
  }

  const glm::vec3 place{0.5F, 0.5F, 2};
  const Material glowing{.emissive = glm::vec3(5)};
  Scene scene;
};

TEST_F(Lamp, ShinesOutOfASmallOrGlowingBulb) {
  for (const auto& [half_size, material, facing_in] :
       {std::tuple(0.05F, plain(), false), {0.05F, plain(), true}, {0.05F, glowing, false}, {0.9F, glowing, false}}) {
    const ObjectHandle bulb = enclose(glm::vec3(half_size), material, facing_in);
    EXPECT_TRUE(is_same(shadowed(), unshadowed())) << half_size;
    EXPECT_TRUE(is_same(draw_by_rays(scene, {}), unshadowed())) << half_size;
    EXPECT_THAT(walled_in(), IsEmpty());
    ok(scene.objects.remove(bulb));
  }
}

TEST_F(Lamp, IsShadowedByAnotherLampsBulbAndByItsOwnOpenShade) {
  const Scene bare = scene;
  add(scene, box({{0.3F, 0.3F, 1}, {0.5F, 0.5F, 1.2F}}), glowing);
  EXPECT_TRUE(matches_rays_by_pixel(shadowed(), scene, {}));

  scene = bare;
  Mesh shade = box({place - glm::vec3(0.1F, 0.02F, 0.1F), place + glm::vec3(0.1F, 0.02F, 0.1F)});
  std::erase_if(shade.indices, [&](std::uint32_t vertex) { return shade.normals[vertex].y != 0; });
  add(scene, shade);
  const Scene without_bulb = scene;
  enclose(glm::vec3(0.01F), glowing);
  EXPECT_TRUE(matches_rays_by_pixel(shadowed(), without_bulb, {}));
  EXPECT_THAT(walled_in(), IsEmpty());
}

TEST_F(Lamp, InABoxOrAWallLightsNothingAndIsReported) {
  ok(scene.lights.add(PointLight{.position = {0, 50, 0}}));
  for (const glm::vec3 half_size : {glm::vec3(0.4F), {4, 1.4F, 0.1F}, {0.2F, 1.4F, 0.2F}}) {
    const ObjectHandle walls = enclose(half_size);
    EXPECT_EQ(shadowed().lit_share(), 0);
    EXPECT_THAT(walled_in(), ElementsAre(0)) << half_size.x;
    ok(scene.objects.remove(walls));
  }
}

TEST_F(Lamp, InASealedRoomOrItsCornerKeepsItsLightThereAndIsNotReported) {
  enclose({2, 1.4F, 1.5F});
  ok(scene.lights.add(PointLight{.position = place + glm::vec3(1.95F, 1.35F, 1.45F)}));
  EXPECT_EQ(shadowed().lit_share(), 0);
  EXPECT_THAT(walled_in(), IsEmpty());
}

TEST(Sun, ShinesThroughASkyDomeButNotThroughAnUnlitRoof) {
  Scene scene = yard();
  ok(scene.lights.add(DirectionalLight{.direction = {1, -2, 1}}));
  const Scene bare = scene;
  const Material picture_of_sky{.base_color = {0, 0, 0, 1}, .unlit = true};
  add(scene, box({{-90, -1, -90}, {90, 60, 90}}, true), picture_of_sky);
  EXPECT_TRUE(matches_rays_by_pixel(draw_shadowed(scene, over_yard()), bare, over_yard()));
  add(scene, floor(89, 20), picture_of_sky);
  EXPECT_EQ(draw_shadowed(scene, over_yard()).lit_share(), 0);
}

}  // namespace
}  // namespace farol::test
