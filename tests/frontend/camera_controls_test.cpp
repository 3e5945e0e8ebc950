#include "frontend/camera_controls.hpp"

#include <gtest/gtest.h>

#include <array>

#include "support/shapes.hpp"

namespace farol::frontend {
namespace {

const Bounds cube{glm::vec3(-1), glm::vec3(1)};

class Controls : public testing::Test {
 protected:
  Controls() { controls.start_from(look_at({0, 0, 10}, {0, 0, 0}), cube); }

  void drag(glm::dvec2 by, bool pans = false) {
    controls.pointer_down(0, {0.5, 0.5}, pans);
    controls.pointer_move(0, 0.5 + by);
    EXPECT_FALSE(controls.pointer_up(0));
  }
  [[nodiscard]] glm::vec3 eye() const { return controls.camera().world_from_view[3]; }
  /// In heights of the picture from its middle, with y down.
  [[nodiscard]] glm::dvec2 place_of_origin() const {
    const Camera& camera = controls.camera();
    const glm::dvec4 clip = reversed_clip_from_view(camera.projection, 1) *
                            glm::inverse(glm::dmat4(camera.world_from_view)) * glm::dvec4(0, 0, 0, 1);
    return 0.5 * glm::dvec2(clip.x, -clip.y) / clip.w;
  }

  CameraControls controls;
};

TEST_F(Controls, AnOrbitKeepsItsDistanceAndItsTargetInTheMiddle) {
  drag({0.2, 0.1});
  EXPECT_LT(eye().x, -1);
  EXPECT_GT(eye().y, 1);
  EXPECT_NEAR(glm::length(eye()), 10, 1e-4);
  EXPECT_LT(glm::length(place_of_origin()), 1e-5);
}

TEST_F(Controls, FlyingTurnsAboutTheEyeAndTheSceneFollowsThePointer) {
  controls.navigation = Navigation::fly;
  drag({0.2, 0});
  EXPECT_EQ(eye(), glm::vec3(0, 0, 10));
  EXPECT_NEAR(place_of_origin().x, 0.2, 0.02);
}

TEST_F(Controls, SlidingKeepsTheTargetUnderThePointer) {
  for (const Projection& projection : {Projection(Perspective{}), Projection(Orthographic{3, 3})}) {
    controls.start_from(look_at({3, 4, 10}, {0, 0, 0}, projection), cube);
    drag({0.2, -0.1}, true);
    EXPECT_LT(glm::distance(place_of_origin(), {0.2, -0.1}), 1e-5);
  }
}

TEST_F(Controls, FingersThatPartToTwiceTheirSpreadHalveTheDistance) {
  controls.pointer_down(4, {0.4, 0.5}, false);
  controls.pointer_down(7, {0.6, 0.5}, false);
  controls.pointer_move(4, {0.3, 0.5});
  controls.pointer_move(7, {0.7, 0.5});
  EXPECT_NEAR(eye().z, 5, 1e-4);
  EXPECT_FALSE(controls.pointer_up(4) || controls.pointer_up(7));
}

TEST_F(Controls, TheWheelScalesAnOrthographicView) {
  controls.start_from(look_at({0, 0, 10}, {0, 0, 0}, Orthographic{2, 2}), cube);
  controls.wheel(3);
  EXPECT_LT(std::get<Orthographic>(controls.camera().projection).half_height, 1.5);
  EXPECT_EQ(eye(), glm::vec3(0, 0, 10));
}

TEST_F(Controls, AClickMayTrembleAndLeavesTheCameraFollowing) {
  controls.pointer_down(0, {0.5, 0.5}, false);
  controls.pointer_move(0, {0.503, 0.5});
  EXPECT_EQ(controls.pointer_up(0), glm::dvec2(0.5, 0.5));
  controls.follow(look_at({0, 0, 20}, {0, 0, 0}));
  EXPECT_EQ(eye().z, 20);
  controls.wheel(0);
  controls.follow(look_at({0, 0, 30}, {0, 0, 0}));
  EXPECT_EQ(eye().z, 20);
}

TEST_F(Controls, KeysMoveByTimeAndATapBetweenFramesCounts) {
  EXPECT_FALSE(controls.key("KeyZ", true));
  controls.key("KeyW", true);
  controls.key("KeyW", false);
  controls.advance(0.1);
  const float step = 10 - eye().z;
  EXPECT_GT(step, 0);
  controls.advance(0.1);
  controls.key("KeyW", true);
  controls.advance(0.05);
  controls.advance(0.15);
  controls.release_all();
  controls.advance(0.1);
  EXPECT_NEAR(10 - eye().z, 3 * step, 1e-5);
}

TEST_F(Controls, TakingOverKeepsTheViewEvenStraightDown) {
  for (const glm::vec3 from : {glm::vec3(0, 9, 0), {0, -9, 0}, {-3, 4, -5}}) {
    const Camera camera = look_at(from, {0, 0, 0}, Perspective{.far_plane = 20});
    controls.start_from(camera, cube);
    controls.wheel(0);
    for (int axis = 0; axis < 4; ++axis)
      EXPECT_LT(glm::distance(controls.camera().world_from_view[axis], camera.world_from_view[axis]), 1e-5);
    EXPECT_GT(std::get<Perspective>(controls.camera().projection).far_plane, 1e30);
  }
}

TEST_F(Controls, AnyInputLeavesAValidCamera) {
  test::Random random(1);
  const std::array keys{"KeyW", "KeyD", "KeyE", "ArrowUp", "ArrowLeft", "Equal", "Minus", "ShiftLeft"};
  for (const Bounds& scene : {cube, Bounds{}, Bounds{glm::vec3(5), glm::vec3(5)}}) {
    controls.start_from(frame(scene, 1), scene);
    for (int i = 0; i < 5000; ++i) {
      const auto pointer = static_cast<int>(random.below(3));
      // On a coarse grid, so that fingers meet.
      const glm::dvec2 at = glm::dvec2(random.below(3), random.below(3)) / 2.0;
      if (random.below(4) == 0) controls.pointer_down(pointer, at, random.below(2) == 0);
      if (random.below(4) == 0) controls.pointer_up(pointer);
      if (random.below(9) == 0) controls.wheel(random.between(-100, 100));
      controls.navigation = i / 500 % 2 == 0 ? Navigation::orbit : Navigation::fly;
      controls.pointer_move(pointer, at);
      controls.key(keys[random.below(keys.size())], random.below(2) == 0);
      controls.advance(0.1);
      const Status valid = check(controls.camera());
      ASSERT_TRUE(valid) << valid.error().message;
    }
  }
}

}  // namespace
}  // namespace farol::frontend
