#include "farol/scene.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <limits>

#include "core/expectations.hpp"

namespace farol::test {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
const Bounds room{{-10, 0, -10}, {10, 20, 10}};

LightSet scattered(const Bounds& bounds, const ScatterOptions& options) {
  LightSet lights;
  EXPECT_EQ(error_of(scatter_lights(lights, bounds, options)), "");
  return lights;
}

double count_reaching(const LightSet& lights, glm::vec3 point) {
  return static_cast<double>(std::ranges::count_if(
      lights.slots(), [&](const Light& light) { return glm::distance(light.position, point) < light.range; }));
}

TEST(Check, MeshNamesItsFault) {
  const std::vector<glm::vec3> three(3, glm::vec3(0));
  EXPECT_EQ(error_of(check(Mesh{.positions = three, .indices = {0, 1, 2}})), "");
  EXPECT_EQ(error_of(check(Mesh{.positions = three, .indices = {0, 1, 3}})), "index 3 is past its 3 vertices");
  EXPECT_EQ(error_of(check(Mesh{.positions = three, .uv1 = {{0, 0}}})), "uv1 count 1 differs from its 3 vertices");
  EXPECT_EQ(error_of(check(Mesh{.positions = {{0, 0, 0}, {0, infinity, 0}}})),
            "vertex 1: position inf is not a finite number");
}

TEST(Check, ImageMaterialAndObjectNameTheirFaults) {
  EXPECT_EQ(error_of(check(Image{.width = 4})), "size 4x0 has no pixels");
  EXPECT_EQ(error_of(check(Image{2, 1, {1, 2, 3, 4}})), "4 values are not 4 for each of its 2x1 pixels");
  EXPECT_EQ(error_of(check(Material{.roughness = 1.5})), "roughness 1.5 is past the limit of 1");
  EXPECT_EQ(error_of(check(Material{.normal_texture = {.uv_set = 4}})),
            "normal texture: UV set 4 is past the limit of 3");
  EXPECT_EQ(error_of(check(Object{.world_from_mesh = glm::mat4(infinity)})), "transform inf is not a finite number");
}

TEST(Bounds, OfASceneHoldWhatIsDrawn) {
  Scene scene;
  EXPECT_TRUE(bounds_of(scene).empty());
  const MeshHandle kept = *scene.meshes.add({.positions = {{0, 0, 0}, {1, 2, 3}}});
  const MeshHandle removed = *scene.meshes.add({.positions = {{99, 99, 99}}});
  ASSERT_TRUE(scene.objects.add({.mesh = kept}));
  ASSERT_TRUE(scene.objects.add({.mesh = kept, .world_from_mesh = glm::scale(glm::mat4(1), {-4, 1, 1})}));
  ASSERT_TRUE(scene.objects.add({.mesh = removed}));
  ASSERT_TRUE(scene.meshes.remove(removed));
  EXPECT_EQ(bounds_of(scene).low, glm::vec3(-4, 0, 0));
  EXPECT_EQ(bounds_of(scene).high, glm::vec3(1, 2, 3));
}

TEST(Scatter, AboutSixteenLightsReachAPointWhateverTheCount) {
  for (const std::uint32_t count : {2000U, 20000U}) {
    const LightSet lights = scattered(room, {.count = count});
    double reaching = 0;
    for (int i = 0; i < 216; ++i) {
      const glm::ivec3 cell(i % 6, i / 6 % 6, i / 36);
      reaching += count_reaching(lights, room.low + 2.5F + 3.0F * glm::vec3(cell));
    }
    EXPECT_NEAR(reaching / 216, 16, 1);
    for (const Light& light : lights.slots()) ASSERT_TRUE(is_near(light.position, room.center(), 10));
  }
}

TEST(Scatter, ColorsAreSaturatedAndIntensityFollowsTheRange) {
  const LightSet lights = scattered(room, {.count = 100, .range = 4});
  ASSERT_EQ(lights.size(), 100U);
  for (const Light& light : lights.slots()) {
    EXPECT_EQ(light.range, 4);
    EXPECT_NEAR(std::max({light.intensity.r, light.intensity.g, light.intensity.b}), 8, 1e-4);
    EXPECT_NEAR(std::min({light.intensity.r, light.intensity.g, light.intensity.b}), 2.4, 1e-4);
  }
}

TEST(Scatter, SeedDecidesTheLights) {
  const auto last_position = [](std::uint64_t seed) {
    return scattered(room, {.count = 9, .seed = seed}).slots().back().position;
  };
  EXPECT_EQ(last_position(1), last_position(1));
  EXPECT_NE(last_position(1), last_position(2));
}

TEST(Scatter, LightsStandOffAFlatSceneAndReachIt) {
  for (const Bounds& flat :
       {Bounds{{-9, 0, -9}, {9, 0, 9}}, Bounds{{-9, 0, 0}, {9, 0, 0}}, Bounds{glm::vec3(0), glm::vec3(0)}, Bounds{}}) {
    const LightSet lights = scattered(flat, {.count = 500});
    EXPECT_GT(count_reaching(lights, glm::vec3(0)), 2);
    EXPECT_GT(
        std::ranges::count_if(lights.slots(), [](const Light& light) { return light.position.y > light.range / 10; }),
        150);
  }
}

TEST(Scatter, RefusesBadOptionsAndAddsNothing) {
  LightSet lights = scattered(room, {.count = 1});
  EXPECT_EQ(error_of(scatter_lights(lights, room, {.count = 0xFFFF'FFFF})),
            "light count 4294967296 is past the limit of 2097152");
  EXPECT_EQ(error_of(scatter_lights(lights, room, {.count = 1, .range = -1})), "light range -1 is not above 0");
  EXPECT_EQ(lights.size(), 1U);
}

}  // namespace
}  // namespace farol::test
