#include <limits>
#include <utility>

#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

using Indices = std::vector<std::uint32_t>;
using Points = std::vector<glm::vec3>;

const std::string positions_only = R"("attributes":{"POSITION":0})";
const std::string indexed = positions_only + R"(,"indices":1)";

GltfBuilder with_five_points() { return GltfBuilder().floats("VEC3", {0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0}); }

TEST(Geometry, EveryModeBecomesAList) {
  const std::vector<std::pair<Topology, Indices>> by_mode{{Topology::points, {}},
                                                          {Topology::lines, {0, 1, 2, 3}},
                                                          {Topology::lines, {0, 1, 1, 2, 2, 3, 3, 4, 4, 0}},
                                                          {Topology::lines, {0, 1, 1, 2, 2, 3, 3, 4}},
                                                          {Topology::triangles, {0, 1, 2}},
                                                          {Topology::triangles, {0, 1, 2, 1, 3, 2, 2, 3, 4}},
                                                          {Topology::triangles, {1, 2, 0, 2, 3, 0, 3, 4, 0}}};
  for (std::size_t mode = 0; mode < by_mode.size(); ++mode) {
    const Mesh mesh = with_five_points().show(positions_only + R"(,"mode":)" + std::to_string(mode)).first_mesh();
    EXPECT_EQ(std::pair(mesh.topology, mesh.indices), by_mode[mode]) << "mode " << mode;
  }
  EXPECT_EQ(with_five_points().show(positions_only + R"(,"mode":7)").error(),
            "mesh 0, primitive 0: mode 7 is past the limit of 6");
}

TEST(Geometry, PrimitiveWithNothingToDrawGivesNoObject) {
  EXPECT_TRUE(with_triangle().indices({0, 1}).show(indexed).load().objects.empty());
  LoadReport report;
  EXPECT_TRUE(with_triangle().show(R"("attributes":{"NORMAL":0})").load(&report).objects.empty());
  EXPECT_THAT(report.ignored, testing::ElementsAre("a primitive of mesh 0 that has no POSITION"));
}

TEST(Geometry, PrimitiveKeepsOnlyItsPartOfASharedArray) {
  const Mesh mesh = with_five_points().indices({4, 1, 3}).show(indexed).first_mesh();
  EXPECT_EQ(mesh.positions, (Points{{1, 0, 0}, {3, 0, 0}, {4, 0, 0}}));
  EXPECT_EQ(mesh.indices, (Indices{2, 0, 1}));
}

TEST(Geometry, ReadsInterleavedQuantisedAttributes) {
  const Mesh mesh =
      GltfBuilder()
          .view(bytes_of<std::int8_t>({1, -2, 3,  0, /**/ 0,  -128, 0,  0, /**/ -1, 0,  51, 0,  //
                                       4, 5,  -6, 0, /**/ 90, 0,    90, 0, /**/ 0,  -1, 0,  0}),
                R"("byteStride":12)")
          .add("accessors", R"("bufferView":0,"type":"VEC3","componentType":5120,"count":2)")
          .add("accessors",
               R"("bufferView":0,"byteOffset":4,"type":"VEC3","componentType":5120,"normalized":true,"count":2)")
          .add("accessors",
               R"("bufferView":0,"byteOffset":8,"type":"VEC3","componentType":5121,"normalized":true,"count":2)")
          .show(R"("attributes":{"POSITION":0,"NORMAL":1,"COLOR_0":2},"mode":1)")
          .first_mesh();
  EXPECT_EQ(mesh.positions, (Points{{1, -2, 3}, {4, 5, -6}}));
  EXPECT_EQ(mesh.normals.at(0), glm::vec3(0, -1, 0));
  EXPECT_TRUE(is_near(mesh.normals.at(1), {0.707107, 0, 0.707107}));
  EXPECT_EQ(mesh.colors, (std::vector<glm::vec4>{{1, 0, 0.2, 1}, {0, 1, 0, 1}}));
}

GltfBuilder with_sparse(const std::string& base, std::uint8_t index) {
  return with_five_points()
      .view(bytes_of<std::uint8_t>({0, index}))
      .view(bytes_of<float>({7, 7, 7, 8, 8, 8}))
      .add("accessors", base + R"("type":"VEC3","componentType":5126,"count":5,
           "sparse":{"count":2,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":2}})");
}

TEST(Geometry, SparseValuesReplaceStoredOnesOrZeros) {
  const std::string points = R"("attributes":{"POSITION":1},"mode":0)";
  EXPECT_EQ(with_sparse("", 3).show(points).first_mesh().positions,
            (Points{{7, 7, 7}, {0, 0, 0}, {0, 0, 0}, {8, 8, 8}, {0, 0, 0}}));
  EXPECT_EQ(
      with_sparse(R"("bufferView":0,)", 3).indices({2, 3}).show(points + R"(,"indices":2)").first_mesh().positions,
      (Points{{2, 0, 0}, {8, 8, 8}}));
  EXPECT_EQ(with_sparse("", 5).show(points).error(),
            "mesh 0, primitive 0: POSITION: accessor 1: sparse: index 5 is past its 5 elements");
}

TEST(Geometry, NormalOfNoLengthBecomesItsTriangles) {
  const Mesh mesh = with_triangle()
                        .floats("VEC3", {0, 0, 0, 0, 3, 0, 0, 0, 0})
                        .indices({0, 2, 1})
                        .show(R"("attributes":{"POSITION":0,"NORMAL":1},"indices":2)")
                        .first_mesh();
  EXPECT_EQ(mesh.normals, (Points{{0, 0, -1}, {0, 1, 0}, {0, 0, -1}}));
}

Mesh posed_mesh(const Scene& scene, std::size_t object) {
  const Object& shown = scene.objects.slots()[object];
  return *posed(*scene.meshes.find(shown.mesh), *scene.poses.find(shown.pose));
}

TEST(Geometry, MorphsByTheNodesWeightsOrElseTheMeshs) {
  const Scene scene = with_triangle()
                          .floats("VEC3", {0, 0, 4, 0, 0, 0, 0, 0, 0})
                          .add("meshes", R"("weights":[0.25,0],"primitives":[{"attributes":{"POSITION":0},
                                            "targets":[{"POSITION":1},{"POSITION":0}]}])")
                          .add("nodes", R"("mesh":0)")
                          .add("nodes", R"("mesh":0,"weights":[0.5,1])")
                          .load();
  EXPECT_EQ(scene.meshes.size(), 1U);
  EXPECT_EQ(posed_mesh(scene, 0).positions, (Points{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}));
  EXPECT_EQ(posed_mesh(scene, 1).positions, (Points{{0, 0, 2}, {2, 0, 0}, {0, 2, 0}}));
}

/// Joint 0 rests where it was bound, at x = 5. Joint 1 was bound at the origin, and is turned a quarter about Z.
GltfBuilder with_skin(float last_joint) {
  return with_triangle()
      .floats("VEC3", {1, 0, 0, 1, 0, 0, 1, 0, 0})
      .floats("VEC4", {0, 9, 0, 0, /**/ 1, 0, 0, 0, /**/ 0, last_joint, 0, 0})
      .floats("VEC4", {1, 0, 0, 0, /**/ 1, 0, 0, 0, /**/ 0.4, 0.4, 0, 0})
      .floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -5, 0, 0, 1,  //
                       1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1})
      .add("meshes", R"("primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"JOINTS_0":2,"WEIGHTS_0":3}}])")
      .add("skins", R"("joints":[1,2],"inverseBindMatrices":4)")
      .add("nodes", R"("mesh":0,"skin":0,"translation":[0,0,30],"scale":[2,2,2])")
      .add("nodes", R"("translation":[5,0,0])")
      .add("nodes", R"("rotation":[0,0,1,1])");
}

TEST(Geometry, JointsAlonePlaceASkinnedMesh) {
  const Scene scene = with_skin(1).load();
  const Mesh mesh = posed_mesh(scene, 0);
  const Points expected{{0, 0, 0}, {0, 1, 0}, {-0.5, 0.5, 0}};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const glm::vec3 world = scene.objects.slots()[0].world_from_mesh * glm::vec4(mesh.positions[i], 1);
    EXPECT_TRUE(is_near(world, expected[i])) << "vertex " << i;
  }
  EXPECT_TRUE(is_near(mesh.normals[1], {0, 1, 0}));
  EXPECT_EQ(with_skin(2).error(), "mesh 0, primitive 0: vertex 2: joint 2 is past its skin's 2 joints");
}

TEST(Geometry, NamesTheObjectTheValueAndTheLimit) {
  EXPECT_EQ(with_triangle()
                .indices({0, 1, 3})
                .add("meshes", R"("name":"roof","primitives":[{)" + positions_only + "},{" + indexed + "}]")
                .add("nodes", R"("mesh":0)")
                .error(),
            R"(mesh "roof", primitive 1: index 3 is past its 3 vertices)");
  EXPECT_EQ(with_triangle().show(indexed).error(), "mesh 0, primitive 0: accessor 1 is past the file's 1 accessors");
  EXPECT_EQ(with_triangle().floats("VEC3", {0, 0, 1}).show(R"("attributes":{"POSITION":0,"NORMAL":1})").error(),
            "mesh 0, primitive 0: NORMAL: count 1 differs from its 3 vertices");
  EXPECT_EQ(GltfBuilder()
                .floats("VEC3", {0, 0, 0, 0, 0, 0, 0, std::numeric_limits<float>::quiet_NaN(), 0})
                .show(positions_only)
                .error(),
            "mesh 0, primitive 0: vertex 2: position nan is not a finite number");
}

TEST(Geometry, RefusesAccessorsThatLeaveTheirData) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("bufferView":0,"count":4)", "count 4 from byteOffset 0 ends at byte 48, past the 36 bytes of bufferView 0"},
      {R"("bufferView":0,"count":3,"byteOffset":4294967295)", "ends at byte 4294967331, past the 36 bytes"},
      {R"("bufferView":0,"count":-3)", "count -3 is not a whole number from 0 to 4294967295"},
      {R"("bufferView":0,"count":268435457)", "count 268435457 is past the limit of 268435456"},
      {R"("bufferView":0,"count":3,"type":"VEC2")", R"(type "VEC2" is not VEC3)"},
      {R"("bufferView":0,"count":3,"componentType":5124)", "componentType 5124 is not one of its known values"},
      {R"("bufferView":1,"count":3)", "byteOffset 1 and byteLength 36 run past the 36 bytes of buffer 0"},
      {R"("bufferView":2,"count":3)", "byteStride 4 is less than its elements' 12 bytes"},
      {R"("bufferView":3,"count":3)", "bufferView 3 is past the file's 3 bufferViews"},
      {R"("bufferView":0)", "accessor 1: count is missing"},
      {R"("count":16777217)", "without a bufferView, count 16777217 is past the limit of 16777216"},
  };
  for (const auto& [members, message] : cases) {
    EXPECT_THAT(with_triangle()
                    .add("bufferViews", R"("buffer":0,"byteOffset":1,"byteLength":36)")
                    .add("bufferViews", R"("buffer":0,"byteLength":36,"byteStride":4)")
                    .add("accessors", members + R"(,"type":"VEC3","componentType":5126)")
                    .show(R"("attributes":{"POSITION":1})")
                    .error(),
                testing::HasSubstr(message));
  }
}

TEST(Geometry, SmallFileCannotMultiplyItsDataWithoutEnd) {
  GltfBuilder file = GltfBuilder().add("accessors", R"("type":"VEC3","componentType":5126,"count":16777215)");
  for (int i = 0; i < 100; ++i) file.show(positions_only);
  EXPECT_THAT(file.error(), testing::ContainsRegex("decoded size in bytes [0-9]+ is past the limit of 17179869184"));
}

}  // namespace
}  // namespace farol::test
