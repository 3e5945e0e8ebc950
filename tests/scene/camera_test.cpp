#include "farol/camera.hpp"

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <numbers>
#include <vector>

#include "core/expectations.hpp"

namespace farol::test {
namespace {

constexpr float right_angle = std::numbers::pi_v<float> / 2;

glm::dvec3 project(const Projection& projection, double aspect, glm::dvec3 position_view) {
  const glm::dvec4 clip = reversed_clip_from_view(projection, aspect) * glm::dvec4(position_view, 1);
  return glm::dvec3(clip) / clip.w;
}

TEST(Projection, PerspectiveDepthRunsFromOneToZero) {
  const Perspective lens{.vertical_fov = right_angle, .near_plane = 0.5, .far_plane = 20};
  EXPECT_TRUE(is_near(project(lens, 2, {1, 0.5, -0.5}), {1, 1, 1}));
  EXPECT_TRUE(is_near(project(lens, 2, {0, -20, -20}), {0, -1, 0}));
}

TEST(Projection, InfiniteFarPlaneCutsNothing) {
  const Perspective lens{.near_plane = 0.5};
  EXPECT_DOUBLE_EQ(project(lens, 1, {0, 0, -0.5}).z, 1);
  EXPECT_DOUBLE_EQ(project(lens, 1, {0, 0, -1e20}).z, 0.5e-20);
}

TEST(Projection, OrthographicNearPlaneMayLieBehindTheCamera) {
  const Orthographic box{.half_width = 4, .half_height = 2, .near_plane = -10, .far_plane = 30};
  EXPECT_TRUE(is_near(project(box, 2, {4, 2, 10}), {1, 1, 1}));
  EXPECT_TRUE(is_near(project(box, 2, {-2, 0, -30}), {-0.5, 0, 0}));
}

TEST(Projection, ViewGrowsToFitItsTarget) {
  for (const Projection& wide : {Projection(Perspective{.vertical_fov = right_angle, .aspect = 2}),
                                 Projection(Orthographic{.half_width = 2, .half_height = 1})}) {
    EXPECT_TRUE(is_near(glm::dvec2(project(wide, 1, {2, 1, -1})), {1, 0.5}));
    EXPECT_TRUE(is_near(glm::dvec2(project(wide, 4, {2, 1, -1})), {0.5, 1}));
  }
}

TEST(Projection, CustomDepthIsReversedOnlyIfItIsNotYet) {
  const CustomProjection forward{.clip_from_view = glm::frustumLH_ZO(0.0F, 2.0F, -1.0F, 1.0F, 1.0F, 9.0F)};
  EXPECT_TRUE(is_near(project(forward, 5, {2, 1, 1}), {1, 1, 1}));
  EXPECT_NEAR(project(forward, 5, {0, 0, 9}).z, 0, 1e-6);
  EXPECT_EQ(reversed_clip_from_view(CustomProjection{forward.clip_from_view, true}, 5),
            glm::dmat4(forward.clip_from_view));
}

TEST(LookAt, FacesItsTargetUprightFromAnySide) {
  const glm::vec3 eye(1, 2, 3);
  for (const glm::vec3 way : {glm::vec3(3, 1, -2), glm::vec3(0, 5, 0), glm::vec3(0, -5, 0), glm::vec3(1e-6, -5, 0)}) {
    const Camera camera = look_at(eye, eye + way);
    const glm::mat3 axes(camera.world_from_view);
    EXPECT_TRUE(is_near(-axes[2], glm::normalize(way)));
    EXPECT_EQ(axes[0].y, 0);
    EXPECT_GE(axes[1].y, 0);
    EXPECT_NEAR(glm::determinant(axes), 1, 1e-5);
    EXPECT_EQ(camera.world_from_view[3], glm::vec4(eye, 1));
  }
}

TEST(LookAt, NearPlaneFollowsTheScaleOfTheScene) {
  for (const float size : {1e-4F, 1.0F, 1e5F}) {
    const Camera camera = look_at({0, 0, size}, glm::vec3(0), 1, {glm::vec3(-size), glm::vec3(size)});
    EXPECT_EQ(error_of(check(camera)), "");
    EXPECT_LT(std::get<Perspective>(camera.projection).near_plane, size / 1000);
  }
}

TEST(Frame, HoldsEveryCornerAndFillsTheView) {
  const std::vector<Bounds> scenes{{{-1, 0, -3}, {2, 5, 1}},
                                   {{-50, 0, -50}, {50, 0, 50}},
                                   {{0, 0, 0}, {0, 1e-3, 0}},
                                   {{1e4, 0, 1e4}, {1e4 + 2, 2, 1e4 + 2}}};
  for (const Bounds& scene : scenes) {
    for (const float aspect : {0.2F, 1.0F, 4.0F}) {
      const Camera camera = frame(scene, aspect);
      double widest = 0;
      for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec4 world(glm::mix(scene.low, scene.high, glm::bvec3(corner & 1, corner & 2, corner & 4)), 1);
        const glm::dvec3 seen =
            project(camera.projection, aspect, glm::inverse(glm::dmat4(camera.world_from_view)) * world);
        EXPECT_TRUE(is_near(seen, {0, 0, 0}, 1));
        EXPECT_GT(seen.z, 0);
        widest = std::max({widest, std::abs(seen.x), std::abs(seen.y)});
      }
      EXPECT_GT(widest, 0.9);
    }
  }
}

TEST(Frame, AllRoundHoldsALongThingAtEveryTurn) {
  const Camera camera = frame_all_round({{0, 0, -5}, {0, 0, 5}}, 1);
  double widest = 0;
  for (int degrees = 0; degrees < 360; ++degrees) {
    const glm::dvec4 end(5 * std::sin(glm::radians(1.0 * degrees)), 0, 5 * std::cos(glm::radians(1.0 * degrees)), 1);
    const glm::dvec3 seen = project(camera.projection, 1, glm::inverse(glm::dmat4(camera.world_from_view)) * end);
    widest = std::max({widest, std::abs(seen.x), std::abs(seen.y)});
  }
  EXPECT_NEAR(widest, 0.95, 0.05);
}

TEST(Frame, GivesAValidCameraForNothingAndForAPoint) {
  EXPECT_EQ(error_of(check(frame({}, 1))), "");
  EXPECT_EQ(error_of(check(frame({glm::vec3(1e9), glm::vec3(1e9)}, 1))), "");
}

TEST(Camera, CheckNamesTheValue) {
  const auto error = [](const Projection& projection) { return error_of(check(Camera{.projection = projection})); };
  EXPECT_EQ(error(Perspective{.vertical_fov = 60}), "field of view 60 is past the limit of 3.1415925");
  EXPECT_EQ(error(Perspective{.near_plane = 0}), "near plane 0 is not above 0");
  EXPECT_EQ(error(Orthographic{.near_plane = 5, .far_plane = 5}), "far plane 5 is not above 5");
  EXPECT_EQ(error(CustomProjection{glm::mat4(0)}), "projection has no inverse");
  EXPECT_EQ(error_of(check(Camera{.world_from_view = glm::mat4(0)})), "transform has no inverse");
}

TEST(Camera, IsFoundByIndexOrEitherName) {
  const std::vector<Camera> cameras{{.name = "wide", .node_name = "7"}, {.name = "close", .node_name = "wide"}, {}};
  EXPECT_EQ(find_camera(cameras, "1")->name, "close");
  EXPECT_EQ(find_camera(cameras, "wide")->name, "wide");
  EXPECT_EQ(find_camera(cameras, "7")->name, "wide");
  EXPECT_EQ(error_of(find_camera(cameras, "3")),
            R"(there is no camera "3"; the scene has 3 cameras: 0 "wide", 1 "close", 2)");
  EXPECT_EQ(error_of(find_camera(std::vector<Camera>(1), "9")), R"(there is no camera "9"; the scene has 1 camera: 0)");
  EXPECT_EQ(error_of(find_camera({}, "0")), R"(there is no camera "0"; the scene has none)");
}

}  // namespace
}  // namespace farol::test
