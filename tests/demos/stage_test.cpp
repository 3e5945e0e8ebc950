#include "demos/stage.hpp"

#include <gmock/gmock.h>

#include "demos/shapes.hpp"

namespace farol::demos {
namespace {

TEST(Stage, InstancesShareAMeshAndCarryTheirLights) {
  Stage stage;
  Prop prop;
  prop.add(stage.add(Material{}), block(1, 1, 1));
  prop.add(SpotLight{.position = {1, 0, 0}, .direction = {1, 0, 0}, .outer_angle = 1});
  stage.place(prop, {in_place, at(0, 5, 0) * turn_y(90)});
  const Scene scene = std::move(stage).finish({}, {})->scene;

  EXPECT_EQ(scene.meshes.size(), 1U);
  EXPECT_EQ(scene.objects.size(), 2U);
  ASSERT_EQ(scene.lights.size(), 2U);
  EXPECT_LT(glm::distance(scene.lights.slots()[1].position, {0, 5, -1}), 1e-5F);
  EXPECT_LT(glm::distance(scene.lights.slots()[1].axis, {0, 0, -1}), 1e-5F);
}

TEST(Stage, ReportsItsFirstError) {
  Stage stage;
  stage.add(Material{.roughness = 2});
  stage.add(PointLight{.candela = -1});
  const Result<Demo> demo = std::move(stage).finish({}, {});
  ASSERT_FALSE(demo);
  EXPECT_THAT(demo.error().message, testing::HasSubstr("roughness"));
}

}  // namespace
}  // namespace farol::demos
