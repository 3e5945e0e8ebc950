#include "io/gltf/mesh/tangents.hpp"

#include <cstdlib>

#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

using io::gltf::add_missing_tangents;

glm::vec4 tangent_at(const Mesh& mesh, std::size_t corner) { return mesh.tangents.at(mesh.vertex_at(corner)); }

TEST(Tangents, AreMadeOnlyForMaterialsThatNeedThem) {
  const auto tangents_with = [](const std::string& material) {
    return with_triangle()
        .floats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1})
        .floats("VEC2", {0, 1, 1, 1, 0, 0})
        .add("materials", material)
        .show(R"("attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2},"material":0)")
        .first_mesh()
        .tangents;
  };
  EXPECT_TRUE(tangents_with("").empty());
  EXPECT_EQ(tangents_with(R"("extensions":{"KHR_materials_anisotropy":{"anisotropyStrength":1}})"),
            std::vector(3, glm::vec4(1, 0, 0, 1)));
}

TEST(Tangents, CountTowardsTheLimitOfBytes) {
  const auto fits = [](const std::string& material) {
    const GltfBuilder file = GltfBuilder()
                                 .add("accessors", R"("type":"VEC3","componentType":5126,"count":30000)")
                                 .add("accessors", R"("type":"VEC2","componentType":5126,"count":30000)")
                                 .add("materials", material)
                                 .show(R"("attributes":{"POSITION":0,"NORMAL":0,"TEXCOORD_0":1},"material":0)");
    TemporaryFolder folder;
    // Each array counts as 480,000 bytes.
    return static_cast<bool>(load_gltf(folder.write("large.glb", file.glb()), {.max_bytes = 1'800'000}));
  };
  EXPECT_TRUE(fits(""));
  EXPECT_FALSE(fits(R"("extensions":{"KHR_materials_anisotropy":{"anisotropyStrength":1}})"));
}

TEST(Tangents, AreSmoothedByAngleOverVerticesThatAreAlike) {
  // They meet at the origin with 90 and 45 degrees, and u runs along x in one and along y in the other.
  Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-0.0F, 0, 0}, {0, 1, 0}, {-1, 1, 0}},
            .normals = std::vector(6, glm::vec3(0, 0, 1)),
            .uv0 = {{0, 0}, {1, 0}, {0, -1}, {0, 0}, {1, 0}, {1, -1}}};
  add_missing_tangents(mesh, {});
  for (const std::size_t corner : {0, 3}) {
    EXPECT_TRUE(is_near(tangent_at(mesh, corner), glm::vec4(glm::normalize(glm::vec2(2, 1)), 0, 1)));
  }
  EXPECT_TRUE(is_near(tangent_at(mesh, 1), glm::vec4(1, 0, 0, 1)));
}

TEST(Tangents, SplitTheSeamOfAMirroredTextureWithAllThatItsVerticesHold) {
  Mesh mesh{.positions = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}},
            .normals = std::vector(4, glm::vec3(0, 0, 1)),
            .uv1 = {{0, 1}, {0, 0}, {1, 1}, {1, 1}},
            .indices = {0, 2, 1, 0, 1, 3},
            .influences = {{0, 1}, {1, 1}, {2, 1}, {3, 1}, {4, 1}, {5, 1}, {6, 1}, {7, 1}},
            .morph_targets = {{.positions = {{0, 0, 1}, {0, 0, 2}, {0, 0, 3}, {0, 0, 4}}}}};
  add_missing_tangents(mesh, {.uv_set = 1});
  ASSERT_TRUE(check(mesh));
  for (std::size_t corner = 0; corner < 6; ++corner) {
    EXPECT_TRUE(is_near(tangent_at(mesh, corner), glm::vec4(1, 0, 0, 1) * (corner < 3 ? 1.0F : -1.0F)));
  }
  EXPECT_EQ(mesh.positions.size(), 6);
  EXPECT_EQ(mesh.influences_on(mesh.indices[4])[1].joint, 3);
  EXPECT_EQ(mesh.morph_targets[0].positions[mesh.indices[4]].z, 2);
}

TEST(Tangents, AreThoseThatBlenderExports) {
  const char* folder = std::getenv("FAROL_TEST_DATA");
  if (!folder) GTEST_SKIP() << "FAROL_TEST_DATA is not set to a folder of glTF models";
  for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(folder)) {
    if (path.filename() != "NormalTangentMirrorTest.gltf") continue;
    const Mesh exported = load_gltf(path).value().meshes.slots().front();
    Mesh mesh = exported;
    mesh.tangents.clear();
    add_missing_tangents(mesh, {});
    for (std::size_t corner = 0; corner < exported.indices.size(); ++corner) {
      ASSERT_TRUE(is_near(tangent_at(mesh, corner), tangent_at(exported, corner), 2e-3)) << corner;
    }
    return;
  }
  GTEST_SKIP() << folder << " lacks NormalTangentMirrorTest.gltf";
}

}  // namespace
}  // namespace farol::test
