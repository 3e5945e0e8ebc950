#include <glm/gtc/matrix_transform.hpp>

#include "core/expectations.hpp"
#include "farol/scene.hpp"

namespace farol::test {
namespace {

enum class Walls : std::uint8_t { facing_in, facing_out, double_sided_out, roofless };

/// A box that stands on the origin.
void add_box(Scene& scene, glm::vec3 size, Walls walls) {
  Mesh mesh;
  for (glm::length_t axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      if (walls == Walls::roofless && axis == 1 && side > 0) continue;
      const float turn = walls == Walls::facing_in || walls == Walls::roofless ? -side : side;
      for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}) {
        glm::vec3 point;
        point[axis] = side;
        point[(axis + 1) % 3] = corner.x * turn;
        point[(axis + 2) % 3] = corner.y;
        mesh.positions.push_back(0.5F * size * (point + glm::vec3(0, 1, 0)));
      }
    }
  }
  const MaterialHandle material = *scene.materials.add({.double_sided = walls == Walls::double_sided_out});
  EXPECT_TRUE(scene.objects.add({*scene.meshes.add(mesh), material}));
}

/// Of a box with lamps scattered through `lamp_reach` times its width and depth.
std::optional<Camera> view_of(glm::vec3 size, Walls walls, float lamp_reach = 0.99F) {
  Scene scene;
  add_box(scene, size, walls);
  const Bounds bounds = bounds_of(scene);
  const Bounds lit = bounds.transformed(glm::scale(glm::mat4(1), {lamp_reach, 1, lamp_reach}));
  EXPECT_EQ(error_of(scatter_lights(scene.lights, lit, {.count = 200})), "");
  return view_of_inside(scene, bounds, 1);
}

TEST(InsideView, StandsAtEyeHeightAndLooksDownTheHall) {
  const Camera camera = view_of({4, 3, 30}, Walls::facing_in).value();
  const glm::vec3 eye = camera.world_from_view[3];
  const glm::vec3 forward = -camera.world_from_view[2];
  EXPECT_NEAR(eye.y, 1.6, 1e-4);
  EXPECT_LT(std::abs(eye.x), 2);
  EXPECT_GT(std::abs(forward.z), 0.9);
  EXPECT_LT(forward.z * eye.z, 0) << "more than half of the hall lies ahead";
}

TEST(InsideView, NeedsNeitherARoofNorWallsThatFaceIn) {
  EXPECT_TRUE(view_of({4, 3, 5}, Walls::roofless));
  EXPECT_TRUE(view_of({4, 3, 5}, Walls::double_sided_out));
}

TEST(InsideView, IsNotForObjects) {
  EXPECT_FALSE(view_of({4, 3, 5}, Walls::facing_out)) << "a solid";
  EXPECT_FALSE(view_of({4, 3, 5}, Walls::double_sided_out, 1.4F)) << "a statue with half of the lamps inside";
  EXPECT_FALSE(view_of({4, 3, 5}, Walls::facing_in, 4)) << "a hut among street lamps";
  EXPECT_FALSE(view_of({0.3, 0.4, 0.3}, Walls::facing_in)) << "a lantern";
  EXPECT_FALSE(view_of_inside(Scene(), {}, 1));
}

}  // namespace
}  // namespace farol::test
