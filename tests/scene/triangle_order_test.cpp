// Orders are held against rays: each must meet the triangles from the last drawn to the first.

#include "scene/triangle_order.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "core/expectations.hpp"
#include "demos/random.hpp"
#include "demos/shapes.hpp"

namespace farol::test {
namespace {

using namespace demos;

glm::vec3 point_within(Random& random, float reach) { return random.between(glm::vec3(-reach), glm::vec3(reach)); }

Mesh scattered(const Mesh& part, int count, float reach) {
  Random random(count);
  Mesh whole;
  for (int i = 0; i < count; ++i) {
    const glm::vec3 turns = point_within(random, 180);
    append(whole, part, at(point_within(random, reach)) * turn_x(turns.x) * turn_y(turns.y));
  }
  return whole;
}

Mesh joined(std::initializer_list<std::pair<Mesh, glm::mat4>> parts, const glm::mat4& transform = in_place) {
  Mesh whole;
  for (const auto& [part, place] : parts) append(whole, part, transform * place);
  return whole;
}

Mesh pane(float half_size) { return panel(glm::vec2(-half_size), glm::vec2(half_size)); }

std::vector<std::uint32_t> ordered(const Mesh& mesh, glm::vec4 eye) {
  std::vector<std::uint32_t> indices;
  TriangleOrder(mesh).append(eye, indices);
  return indices;
}

/// How far along a ray it meets each triangle that it does, in their order.
std::vector<double> meetings(const Mesh& mesh, std::span<const std::uint32_t> indices, glm::dvec3 from,
                             glm::dvec3 way) {
  std::vector<double> distances;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const auto corner = [&](std::size_t which) { return glm::dvec3(mesh.positions[indices[i + which]]); };
    const glm::dvec3 at =
        glm::inverse(glm::dmat3(corner(1) - corner(0), corner(2) - corner(0), -way)) * (from - corner(0));
    if (at.x > 0 && at.y > 0 && at.x + at.y < 1 && at.z > 0) distances.push_back(at.z);
  }
  return distances;
}

/// Of the rays that meet two triangles or more, from eyes inside the mesh, around it and at infinity.
double misordered_share(const Mesh& mesh) {
  const TriangleOrder order(mesh);
  const Bounds box = bounds_of(mesh);
  const float size = glm::length(box.size());
  Random random(1);
  int layered = 0;
  int misordered = 0;
  for (int view = 0; view < 30; ++view) {
    const glm::vec3 away = point_within(random, view % 3 == 0 ? 0.2F * size : size);
    const glm::vec4 eye = view % 3 == 2 ? glm::vec4(glm::normalize(away), 0) : glm::vec4(box.center() + away, 1);
    std::vector<std::uint32_t> indices;
    order.append(eye, indices);
    for (int ray = 0; ray < 12; ++ray) {
      const auto vertex = [&] { return mesh.positions[random.below(static_cast<int>(mesh.positions.size()))]; };
      const glm::vec3 aim = glm::mat3{vertex(), vertex(), random.between(box.low, box.high)} * glm::vec3(0.8, 0.1, 0.1);
      const glm::vec3 from = eye.w == 0 ? aim + 2 * size * glm::vec3(eye) : glm::vec3(eye);
      const std::vector<double> distances = meetings(mesh, indices, from, aim - from);
      layered += distances.size() > 1;
      misordered += !std::ranges::is_sorted(distances, std::greater());
    }
  }
  EXPECT_GT(layered, 60);
  return static_cast<double>(misordered) / layered;
}

const glm::mat4 askew = at(30, -20, 50) * turn_x(25) * turn_y(40);

TEST(TriangleOrder, IsNotNeededForWhatIsFlatOrConvex) {
  for (const Mesh& mesh : {Mesh{}, pane(1), joined({{pane(2), in_place}, {pane(1), turn_y(180)}}, askew),
                           block(1, 2, 9), sphere(1, 40), rod({0, 0, 0}, {3, 4, 5}, 0.2F, 64)}) {
    EXPECT_FALSE(TriangleOrder(mesh).is_needed()) << mesh.indices.size();
    EXPECT_TRUE(ordered(mesh, {1, 2, 3, 1}).empty());
  }
}

TEST(TriangleOrder, IsExactWherePlanesPartTheTriangles) {
  Mesh stack;
  for (int i = 0; i < 300; ++i) append(stack, pane(1 + i % 3), askew * at(i % 2, 0, 0.01F * (i * 7 % 300)));
  Mesh tubes;
  for (int i = 0; i < 20; ++i) append(tubes, rod({0, 0, 0}, {0, 3, 0}, 0.3F, 32), at(i % 5, 0, i % 4));
  const std::map<std::string, Mesh> meshes{
      {"a stack of panes", stack},
      {"a label on either side of a pane",
       joined({{pane(0.7F), at(0.2, 0, 0.01)}, {pane(1), in_place}, {pane(0.7F), at(-0.2, 0, -0.01)}}, askew)},
      {"boxes in a box",
       joined({{block(4, 4, 4), in_place}, {block(1, 1, 3), at(-1, 1, 0)}, {block(1, 2, 1), at(1, 1, 0)}}, askew)},
      {"a room", joined({{block(4, 3, 8), scaled(-1)}, {pane(1), at(0, -1.5, 0)}})},
      {"a ball before a pane", joined({{sphere(1, 24), in_place}, {pane(2), at(0, 0, -1.1)}}, askew)},
      {"a tumbler",
       joined({{rod({0, 0, 0}, {0, 3, 0}, 1, 48), in_place}, {rod({0, 0, 0}, {0, 3, 0}, 0.9F, 48), in_place}})},
      {"rows of tubes", tubes}};
  for (const auto& [name, mesh] : meshes) EXPECT_EQ(misordered_share(mesh), 0) << name;
}

TEST(TriangleOrder, IsNearlyExactForSmallTrianglesThatNoPlaneParts) {
  const std::map<std::string, Mesh> meshes{
      {"a chain",
       joined({{torus(1, 0.3F, 32, 12), in_place}, {torus(1, 0.3F, 32, 12), at(1, 0, 0) * turn_x(90)}}, askew)},
      {"a ball in a ball", joined({{sphere(1, 32), in_place}, {sphere(0.6F, 32), in_place}})},
      {"leaves", scattered(pane(0.15F), 600, 2)}};
  for (const auto& [name, mesh] : meshes) EXPECT_LT(misordered_share(mesh), 0.05) << name;
}

TEST(TriangleOrder, KeepsTheOrderOfDecalsInOnePlane) {
  const Mesh mesh =
      joined({{pane(2), in_place}, {pane(2), at(0, 0, 1)}, {pane(1), at(0.5, 0, 0)}, {pane(0.5), in_place}});
  const auto panes = [&](std::initializer_list<int> which) {
    std::vector<std::uint32_t> indices;
    for (const int i : which)
      indices.insert(indices.end(), mesh.indices.begin() + 6 * i, mesh.indices.begin() + 6 * i + 6);
    return indices;
  };
  EXPECT_EQ(ordered(mesh, {-9, 0, 5, 1}), panes({0, 2, 3, 1}));
  EXPECT_EQ(ordered(mesh, {9, 0, -5, 1}), panes({1, 0, 2, 3}));
}

TEST(TriangleOrder, GivesEachTriangleOnceWhateverItsSizeAndTheEye) {
  const auto triangles_of = [](const std::vector<std::uint32_t>& indices) {
    std::vector<std::array<std::uint32_t, 3>> triangles;
    for (std::size_t i = 0; i < indices.size(); i += 3)
      triangles.push_back({indices[i], indices[i + 1], indices[i + 2]});
    std::ranges::sort(triangles);
    return triangles;
  };
  constexpr float largest = std::numeric_limits<float>::max();
  for (const float scale : {1e-12F, 1.0F, 1e12F}) {
    for (const int count : {3, 40, 900}) {
      Mesh mesh = scattered(pane(0.3F), count, 2);
      for (glm::vec3& position : mesh.positions) position *= scale;
      const auto expected = triangles_of(mesh.indices);
      mesh.indices.insert(mesh.indices.begin(), {0, 1, 1});
      for (const glm::vec4 eye : {glm::vec4(0, 0, 0, 1), {largest, largest, 0, 1}, {0, 1, 0, 0}, {0, 0, 0, 0}}) {
        EXPECT_TRUE(triangles_of(ordered(mesh, eye)) == expected) << scale << " " << count;
      }
    }
  }
}

}  // namespace
}  // namespace farol::test
