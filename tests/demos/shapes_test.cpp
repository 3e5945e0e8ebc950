#include "demos/shapes.hpp"

#include <gtest/gtest.h>

namespace farol::demos {
namespace {

/// Positive for a closed mesh whose triangles face outwards. Also checks that the normals agree with them.
float enclosed_volume(const Mesh& mesh) {
  float volume = 0;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const auto corner = [&](int offset) { return mesh.positions[mesh.indices[first + offset]]; };
    const glm::vec3 facing = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    EXPECT_GT(glm::dot(glm::normalize(facing), mesh.normals[mesh.indices[first]]), 0.9F);
    volume += glm::dot(corner(0), facing) / 6;
  }
  return volume;
}

TEST(Shapes, SolidsFaceOutwardsAndHaveTheirVolume) {
  EXPECT_NEAR(enclosed_volume(box({-1, 0, 1}, {1, 3, 5})), 24, 1e-4);
  EXPECT_NEAR(enclosed_volume(sphere(1, 64)), 4 * pi / 3, 0.03);
  EXPECT_NEAR(enclosed_volume(torus(2, 0.5F, 64, 64)), pi * pi, 0.05);
  EXPECT_NEAR(enclosed_volume(lathe({{0, 0}, {1, 0}, {1, 2}, {0, 2}}, 64)), 2 * pi, 0.02);
  EXPECT_NEAR(enclosed_volume(frame({{-1, 0}, {0, 0}, {-1, 3}}, {1, 1})), 4, 1e-4);
}

TEST(Shapes, AMirroredPartStillFacesOutwards) {
  Mesh mesh;
  append(mesh, block(1, 1, 1), scaled(-2, 1, 3));
  EXPECT_NEAR(enclosed_volume(mesh), 6, 1e-4);
}

TEST(Shapes, PartsWithoutColoursStayWhiteBesideTintedOnes) {
  const Mesh face = panel({0, 0}, {1, 1});
  Mesh mesh = face;
  append(mesh, tinted(face, {1, 0, 0}));
  append(mesh, face);
  ASSERT_EQ(mesh.colors.size(), 12U);
  for (int vertex = 0; vertex < 12; ++vertex) EXPECT_EQ(mesh.colors[vertex].g, vertex / 4 == 1 ? 0 : 1);
}

}  // namespace
}  // namespace farol::demos
