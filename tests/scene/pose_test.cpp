#include <limits>

#include "core/expectations.hpp"
#include "farol/scene.hpp"
#include "scene/bent_mesh.hpp"

namespace farol::test {
namespace {

TEST(Pose, MorphsBeforeItSkinsAndKeepsNormalsAcrossTheSurface) {
  const Mesh point{.positions = {{1, 0, 0}},
                   .normals = {glm::normalize(glm::vec3(1, 1, 0))},
                   .tangents = {{glm::normalize(glm::vec3(1, -1, 0)), 1}},
                   .influences = {{0, 0.5}},
                   .morph_targets = {{.positions = {{0, 4, 0}}}}};
  const Mesh moved = *posed(point, {{glm::scale(glm::mat4(1), {-1, 2, 1})}, {0.25}});
  EXPECT_TRUE(is_near(moved.positions[0], {-1, 2, 0}));
  EXPECT_TRUE(is_near(moved.normals[0], glm::normalize(glm::vec3(-2, 1, 0))));
  EXPECT_TRUE(is_near(moved.tangents[0], {glm::normalize(glm::vec3(-1, -2, 0)), -1}));
}

TEST(Pose, BoundsHoldEveryVertex) {
  for (const float amount : {-3.0F, -0.5F, 0.0F, 0.7F, 2.0F}) {
    Scene scene;
    ASSERT_TRUE(scene.objects.add({.mesh = *scene.meshes.add(ribbon()), .pose = *scene.poses.add(bent(amount))}));
    const Bounds bounds = bounds_of(scene);
    const Bounds exact = bounds_of(*posed(ribbon(), bent(amount)));
    EXPECT_EQ(glm::min(bounds.low, exact.low), bounds.low) << amount;
    EXPECT_EQ(glm::max(bounds.high, exact.high), bounds.high) << amount;
    EXPECT_LT(glm::length(bounds.size()), 3 * glm::length(exact.size())) << amount;
  }
}

TEST(Pose, NamesItsFaults) {
  const std::vector<glm::vec3> two(2);
  EXPECT_EQ(error_of(check(Mesh{.positions = two, .influences = {{0, 1}}})),
            "1 influences are not equally many for each of its 2 vertices");
  EXPECT_EQ(error_of(check(Mesh{.positions = two, .influences = {{0, 1}, {0, -1}}})),
            "vertex 1: weight -1 is below the limit of 0");
  EXPECT_EQ(error_of(check(Mesh{.positions = two, .influences = {{65535, 1}, {65536, 1}}})),
            "vertex 1: joint 65536 is past the limit of 65535");
  EXPECT_EQ(error_of(check(Mesh{.positions = two, .morph_targets = {{.normals = two}}})),
            "morph target 0: normal count 2 differs from its 0 vertices");
  EXPECT_EQ(error_of(check(Pose{.morph_weights = {std::numeric_limits<float>::infinity()}})),
            "morph weight inf is not a finite number");
  EXPECT_EQ(error_of(posed(ribbon(), {.mesh_from_bound = {glm::mat4(1)}})), "joint 1 is past its pose's 1 joints");
}

}  // namespace
}  // namespace farol::test
