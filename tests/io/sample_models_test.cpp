// Public models, which are not part of the project. FAROL_TEST_DATA names a folder that holds them, each in one or more
// forms, laid out as Khronos's samples are: MODEL/glTF/, MODEL/glTF-Draco/ and so on.

#include <cstdlib>

#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

namespace fs = std::filesystem;

/// The files of each model.
std::map<fs::path, std::vector<fs::path>> find_models(const fs::path& folder) {
  std::map<fs::path, std::vector<fs::path>> models;
  for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
    if (path.extension() != ".gltf" && path.extension() != ".glb") continue;
    const bool one_of_several = path.parent_path().filename().string().starts_with("glTF");
    models[one_of_several ? path.parent_path().parent_path() : path].push_back(path);
  }
  return models;
}

/// Of all triangles in the world. It shows a fault in positions or indices, whatever their order.
double area_of(const Scene& scene) {
  double area = 0;
  for (const Object& object : scene.objects.slots()) {
    const Mesh& mesh = *scene.meshes.find(object.mesh);
    if (mesh.topology != Topology::triangles) continue;
    const auto corner = [&](std::size_t i) {
      return glm::mat3(object.world_from_mesh) * mesh.positions[mesh.vertex_at(i)];
    };
    for (std::size_t i = 0; i < mesh.corner_count(); i += 3) {
      area += glm::length(glm::cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i))) / 2;
    }
  }
  return area;
}

void expect_alike(const Scene& scene, const Scene& other) {
  EXPECT_EQ(scene.objects.size(), other.objects.size());
  EXPECT_EQ(scene.images.size(), other.images.size());
  EXPECT_EQ(scene.lights.size(), other.lights.size());
  EXPECT_NEAR(area_of(scene), area_of(other), 0.01 * area_of(scene));  // Compression moves vertices a little.
}

TEST(SampleModels, LoadAndAreAlikeInEveryForm) {
  const char* folder = std::getenv("FAROL_TEST_DATA");
  if (!folder) GTEST_SKIP() << "FAROL_TEST_DATA is not set to a folder of glTF models";
  const auto models = find_models(folder);
  ASSERT_FALSE(models.empty()) << "no glTF file in " << folder;
  for (const auto& [model, files] : models) {
    std::vector<Scene> forms;
    for (const fs::path& file : files) {
      SCOPED_TRACE(file);
      Result<Scene> scene = load_gltf(file);
      if (!scene) {
        EXPECT_THAT(scene.error().message, testing::HasSubstr("requires the extension KHR_materials_"));
        continue;
      }
      EXPECT_FALSE(scene->objects.empty());
      if (!forms.empty()) expect_alike(*scene, forms.front());
      forms.push_back(*std::move(scene));
    }
  }
}

}  // namespace
}  // namespace farol::test
