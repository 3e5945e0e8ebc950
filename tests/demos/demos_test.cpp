#include "demos/demos.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <string>

namespace farol::demos {
namespace {

struct Expected {
  std::string_view name;
  std::uint32_t fewest_lights;
  std::uint32_t most_lights;
};

void PrintTo(const Expected& expected, std::ostream* out) { *out << expected.name; }

class EachDemo : public testing::TestWithParam<Expected> {
 protected:
  void SetUp() override { ASSERT_TRUE(demo) << demo.error().message; }

  const Result<Demo> demo = make(GetParam().name);
};

INSTANTIATE_TEST_SUITE_P(Demos, EachDemo,
                         testing::Values(Expected{"atrium", 1000, 1100}, Expected{"corridor", 2000, 2500},
                                         Expected{"city", 20'000, 50'000}),
                         testing::PrintToStringParamName());

TEST_P(EachDemo, HasItsLightsAndNearlyAllCanBeCulled) {
  const LightSet& lights = demo->scene.lights;
  EXPECT_GE(lights.size(), GetParam().fewest_lights);
  EXPECT_LE(lights.size(), GetParam().most_lights);
  EXPECT_LE(std::ranges::count(lights.slots(), false, &Light::has_range), 1);
}

TEST_P(EachDemo, IsLightEnoughForASoftwareAdapter) {
  std::size_t triangles = 0;
  for (const Object& object : demo->scene.objects.slots()) {
    const Mesh* mesh = demo->scene.meshes.find(object.mesh);
    ASSERT_NE(mesh, nullptr);
    ASSERT_NE(demo->scene.materials.find(object.material), nullptr);
    triangles += mesh->indices.size() / 3;
  }
  EXPECT_LT(triangles, 400'000U);
}

TEST_P(EachDemo, HasOneCameraInsideTheScene) {
  ASSERT_EQ(demo->scene.cameras.size(), 1U);
  const Camera& camera = demo->scene.cameras.front();
  EXPECT_TRUE(check(camera));
  const Bounds bounds = bounds_of(demo->scene);
  const glm::vec3 eye = camera.world_from_view[3];
  EXPECT_TRUE(glm::clamp(eye, bounds.low, bounds.high) == eye);
}

TEST_P(EachDemo, IsTheSameEveryTime) {
  const Result<Demo> again = make(GetParam().name);
  const auto same = [&](auto collection, auto member) {
    return std::ranges::equal((demo->scene.*collection).slots(), (again->scene.*collection).slots(), {}, member,
                              member);
  };
  EXPECT_TRUE(same(&Scene::lights, &Light::position));
  EXPECT_TRUE(same(&Scene::lights, &Light::intensity));
  EXPECT_TRUE(same(&Scene::meshes, &Mesh::positions));
  EXPECT_TRUE(same(&Scene::images, &Image::rgba));
  EXPECT_TRUE(same(&Scene::objects, &Object::world_from_mesh));
}

TEST(Demos, AnUnknownNameGetsTheListOfNames) {
  EXPECT_THAT(names(), testing::ElementsAre("atrium", "corridor", "city"));
  const Result<Demo> demo = make("attic");
  ASSERT_FALSE(demo);
  EXPECT_EQ(demo.error().message, "there is no demo \"attic\"; the demos are atrium, corridor, city");
}

}  // namespace
}  // namespace farol::demos
