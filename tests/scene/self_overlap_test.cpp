#include "scene/self_overlap.hpp"

#include "core/expectations.hpp"
#include "demos/shapes.hpp"

namespace farol::test {
namespace {

using namespace demos;

Mesh joined(std::initializer_list<std::pair<Mesh, glm::mat4>> parts, const glm::mat4& transform = in_place) {
  Mesh whole;
  for (const auto& [part, place] : parts) append(whole, part, transform * place);
  return whole;
}

Mesh pane(float half_size) { return panel(glm::vec2(-half_size), glm::vec2(half_size)); }

const glm::mat4 askew = at(30, -20, 50) * turn_x(25) * turn_y(40);

TEST(SelfOverlap, WhatIsFlatIsInOrder) {
  for (const Mesh& mesh : {Mesh{}, pane(1), joined({{pane(2), in_place}, {pane(1), turn_y(180)}}, askew)})
    EXPECT_TRUE(self_overlap_of(mesh).in_order) << mesh.indices.size();
}

TEST(SelfOverlap, WhatIsConvexHasOnlyItsFrontsInOrder) {
  for (const Mesh& mesh : {block(1, 2, 9), sphere(1, 24), rod({0, 0, 0}, {3, 4, 5}, 0.2F, 64)}) {
    EXPECT_TRUE(self_overlap_of(mesh).fronts_in_order) << mesh.indices.size();
    EXPECT_FALSE(self_overlap_of(mesh).in_order) << mesh.indices.size();
  }
}

TEST(SelfOverlap, AnyOtherMeshIsNotUnlessItIsPresorted) {
  for (Mesh mesh : {torus(1, 0.3F, 12), joined({{pane(1), in_place}, {pane(1), turn_y(90)}}, askew),
                    joined({{pane(9), in_place}, {pane(0.01F), at(0, 0, 0.01F)}}),
                    joined({{sphere(1, 24), in_place}, {pane(0.01F), in_place}}),
                    Mesh{.topology = Topology::points, .positions = {{0, 0, 0}, {0, 0, 1}}}}) {
    EXPECT_FALSE(self_overlap_of(mesh).fronts_in_order) << mesh.indices.size();
    mesh.presorted = true;
    EXPECT_TRUE(self_overlap_of(mesh).in_order);
  }
}

TEST(SelfOverlap, CountsAlongTheFullestAxis) {
  EXPECT_FLOAT_EQ(self_overlap_of(pane(3)).mean_count, 1);
  EXPECT_NEAR(self_overlap_of(sphere(1, 24)).mean_count, 2, 0.1);
  EXPECT_FLOAT_EQ(
      self_overlap_of(joined({{pane(1), in_place}, {pane(1), at(0, 0, 50)}, {pane(1), at(0, 0, 9)}})).mean_count, 3);
}

TEST(SelfOverlap, CountsWhereTheSurfaceIsHoweverEmptyItsBox) {
  const Mesh globe = joined({{sphere(1, 24), in_place}, {sphere(0.99F, 24), in_place}});
  EXPECT_NEAR(self_overlap_of(joined({{globe, in_place}, {globe, at(90, 80, 70)}})).mean_count, 4, 0.3);
}

TEST(SelfOverlap, AFineBallSeemsConvexUnlessItIsDentedOrHoldsSomething) {
  // Too many triangles to prove it.
  Mesh ball = sphere(1, 128);
  EXPECT_FALSE(self_overlap_of(ball).fronts_in_order);
  EXPECT_TRUE(self_overlap_of(ball).seems_convex);
  EXPECT_TRUE(self_overlap_of(ball).is_closed);
  EXPECT_FALSE(self_overlap_of(joined({{ball, in_place}, {pane(0.01F), at(0, 0, 0.5F)}})).seems_convex);
  for (glm::vec3& point : ball.positions) point *= 0.5F + 0.5F * point.y * point.y;
  EXPECT_FALSE(self_overlap_of(ball).seems_convex);
}

TEST(SelfOverlap, AMeshIsClosedOnlyIfItEnclosesAVolume) {
  Mesh tetrahedron{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                   .indices = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}};
  EXPECT_TRUE(self_overlap_of(tetrahedron).is_closed);
  tetrahedron.indices.resize(9);
  EXPECT_FALSE(self_overlap_of(tetrahedron).is_closed);
  // Their normals cancel, as those of a closed mesh do.
  const Mesh back_to_back{.positions = {{0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {0, 0, 0}, {0, 1, 0}, {1, 0, 0}}};
  EXPECT_FALSE(self_overlap_of(back_to_back).is_closed);
}

}  // namespace
}  // namespace farol::test
