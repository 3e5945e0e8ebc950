#include <algorithm>
#include <cmath>

#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string has_light = R"("extensions":{"KHR_lights_punctual":{"light":0}})";
const std::string perspective = R"("type":"perspective","perspective":{"yfov":1,"znear":0.5})";

GltfBuilder with_light(const std::string& members) {
  return GltfBuilder().set("extensions", R"({"KHR_lights_punctual":{"lights":[{)" + members + "}]}}");
}

GltfBuilder with_mesh() { return with_triangle().add("meshes", R"("primitives":[{"attributes":{"POSITION":0}}])"); }

TEST(Nodes, ComposeDownTheTreeAndShareTheirMesh) {
  const Scene scene = with_mesh()
                          .add("nodes", R"("mesh":0,"matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1])")
                          .add("nodes", R"("mesh":0,"children":[0],"translation":[0,0,5],"rotation":[0,0,0.7071,0.7071],
                                           "scale":[-2,1,1])")
                          .load();
  ASSERT_EQ(scene.objects.size(), 2U);
  EXPECT_EQ(scene.meshes.size(), 1U);
  EXPECT_TRUE(is_near(scene.objects.slots()[0].world_from_mesh * glm::vec4(1, 1, 0, 1), {-1, -4, 5, 1}));
}

TEST(Nodes, LargeOffsetsThatCancelLoseNoPrecision) {
  const Scene scene = with_mesh()
                          .add("nodes", R"("children":[1],"translation":[6378137.125,0,0])")
                          .add("nodes", R"("mesh":0,"translation":[-6378137,0,0])")
                          .load();
  EXPECT_EQ(scene.objects.slots()[0].world_from_mesh[3].x, 0.125);
}

TEST(Nodes, ChainMayBeDeeperThanAnyStack) {
  constexpr int depth = 200000;
  GltfBuilder file = with_mesh().add("nodes", R"("mesh":0)");
  for (int i = 0; i < depth; ++i) file.add("nodes", R"("translation":[1,0,0],"children":[)" + std::to_string(i) + "]");
  const Scene scene = file.load();
  EXPECT_EQ(scene.origin.x + scene.objects.slots()[0].world_from_mesh[3].x, depth);
}

TEST(Nodes, MustFormTrees) {
  EXPECT_EQ(GltfBuilder().add("nodes", R"("children":[1])").add("nodes", R"("children":[0])").error(),
            "node 0 is its own ancestor, in a cycle");
  EXPECT_THAT(
      GltfBuilder().add("nodes", R"("children":[2])").add("nodes", R"("children":[2])").add("nodes", "").error(),
      HasSubstr("node 1: its child, node 2, already has the parent node 0"));
  EXPECT_THAT(
      GltfBuilder().add("nodes", R"("children":[1])").add("nodes", "").add("scenes", R"("nodes":[0,1])").error(),
      HasSubstr("node 1 is both a root of the scene and a child of node 0"));
  EXPECT_EQ(GltfBuilder().add("nodes", R"("children":[1])").error(), "node 0: node 1 is past the file's 1 nodes");
}

TEST(Nodes, RefuseNumbersThatAreNotFinite) {
  EXPECT_EQ(GltfBuilder().add("nodes", R"("scale":[1,NaN,1])").error(),
            "node 0: scale nan is not a finite 32-bit number");
  EXPECT_EQ(GltfBuilder().add("nodes", R"("scale":[1,1])").error(), "node 0: scale [2 values] is not 3 numbers");
  EXPECT_THAT(
      GltfBuilder().add("nodes", R"("scale":[1e30,1,1],"children":[1])").add("nodes", R"("scale":[1e30,1,1])").error(),
      HasSubstr("node 1: its transform in the world is past the limit"));
}

TEST(Nodes, OnlyTheDefaultSceneIsRead) {
  LoadReport report;
  const Scene scene = with_mesh()
                          .add("nodes", R"("mesh":0)")
                          .show(R"("attributes":{"POSITION":99})")
                          .add("scenes", R"("name":"draft","nodes":[1])")
                          .add("scenes", R"("nodes":[0])")
                          .set("scene", "1")
                          .load(&report);
  EXPECT_EQ(scene.objects.size(), 1U);
  EXPECT_THAT(report.ignored, ElementsAre(R"(scene "draft")"));
}

TEST(Nodes, HidingReachesMeshesAndLightsBelowButNotCameras) {
  const Scene scene = with_light(R"("type":"point")")
                          .add("meshes", R"("primitives":[{"attributes":{"POSITION":0}}])")
                          .add("cameras", perspective)
                          .add("nodes", R"("children":[1],"extensions":{"KHR_node_visibility":{"visible":false}})")
                          .add("nodes", R"("mesh":0,"camera":0,"translation":[0,9,0],)" + has_light)
                          .load();
  EXPECT_TRUE(scene.objects.empty());
  EXPECT_TRUE(scene.lights.empty());
  EXPECT_EQ(scene.cameras.at(0).world_from_view[3].y, 9);
}

GltfBuilder with_instances(const std::string& attributes) {
  return with_mesh()
      .floats("VEC3", {1, 0, 0, 0, 3, 0})
      .floats("VEC4", {0, 0, 0, 1, 0, 0, 1, 0})
      .add("accessors", R"("type":"VEC3","componentType":5126,"count":2097153)")
      .add("nodes",
           R"("mesh":0,"scale":[2,2,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{)" + attributes + "}}}");
}

TEST(Nodes, InstancesAreMovedBeforeTheirNodeIs) {
  const Scene scene = with_instances(R"("TRANSLATION":1,"ROTATION":2)").load();
  ASSERT_EQ(scene.objects.size(), 2U);
  EXPECT_TRUE(is_near(scene.objects.slots()[1].world_from_mesh * glm::vec4(1, 0, 0, 1), {-2, 6, 0, 1}));
  EXPECT_EQ(with_instances(R"("TRANSLATION":1,"SCALE":0)").error(),
            "node 0: SCALE count 3 differs from its 2 instances");
  EXPECT_EQ(with_instances(R"("SCALE":3)").error(), "node 0: object count 2097153 is past the limit of 2097152");
}

TEST(Lights, SharedLightShinesFromEachNodeWhateverItsScale) {
  LoadReport report;
  const Scene scene = with_light(R"("name":"bulb","type":"spot","color":[1,0.5,0],"intensity":10,"range":3,
                                    "spot":{"innerConeAngle":0.25,"outerConeAngle":0.5})")
                          .add("nodes", R"("translation":[1,2,3],)" + has_light)
                          .add("nodes", R"("name":"desk","rotation":[-1,0,0,1],"scale":[7,7,0.01],)" + has_light)
                          .load(&report);
  ASSERT_EQ(scene.lights.size(), 2U);
  for (const Light& light : scene.lights.slots()) {
    EXPECT_EQ(light.intensity, glm::vec3(10, 5, 0));
    EXPECT_EQ(light.range, 3);
    EXPECT_NEAR(light.inner_angle(), 0.25, 1e-4);
  }
  EXPECT_EQ(scene.lights.slots()[0].position, glm::vec3(1, 2, 3));
  EXPECT_TRUE(is_near(scene.lights.slots()[0].axis, {0, 0, -0.5}));
  EXPECT_TRUE(is_near(scene.lights.slots()[1].axis, {0, -0.5, 0}));
  EXPECT_THAT(report.light_names, ElementsAre("bulb", "desk"));
}

TEST(Lights, HaveTheirDefaultsAndAcceptConesAtTheirLimits) {
  const auto light = [](const std::string& members) {
    return with_light(members).add("nodes", has_light).load().lights.slots().front();
  };
  EXPECT_FALSE(light(R"("type":"point")").has_range());
  EXPECT_FALSE(light(R"("type":"point","range":0)").has_range());
  EXPECT_EQ(light(R"("type":"directional")").axis, glm::vec3(0, 0, -1));
  EXPECT_EQ(light(R"("type":"directional")").intensity, glm::vec3(1));
  EXPECT_FLOAT_EQ(light(R"("type":"spot")").outer_angle(), 0.7853982F);
  EXPECT_EQ(light(R"("type":"spot","spot":{"outerConeAngle":0})").outer_angle(), 0);
  EXPECT_FLOAT_EQ(
      light(R"("type":"spot","spot":{"innerConeAngle":1.5707964,"outerConeAngle":1.5707964})").inner_angle(),
      1.5707964F);
}

TEST(Lights, NameTheirFaults) {
  EXPECT_EQ(with_light(R"("type":"point","intensity":-1)").add("nodes", has_light).error(),
            "light 0: intensity -1 is below the limit of 0");
  EXPECT_EQ(with_light(R"("type":"area")").add("nodes", has_light).error(),
            R"(light 0: type "area" is not one of its known values)");
  EXPECT_EQ(GltfBuilder().add("nodes", has_light).error(), "node 0: light 0 is past the file's 0 lights");

  LoadReport report;
  EXPECT_TRUE(
      with_light(R"("type":"spot")").add("nodes", R"("scale":[0,0,0],)" + has_light).load(&report).lights.empty());
  EXPECT_THAT(report.ignored, ElementsAre(HasSubstr("the light of node 0")));
}

TEST(Cameras, KeepTheFilesIndicesAndLoseTheirScale) {
  LoadReport report;
  const Scene scene =
      GltfBuilder()
          .add("cameras", perspective)
          .add("cameras", R"("name":"spare",)" + perspective)
          .add("cameras",
               R"("name":"plan","type":"orthographic","orthographic":{"xmag":4,"ymag":2,"znear":0,"zfar":9})")
          .add("nodes", R"("name":"top","camera":2,"scale":[-3,4,5],"translation":[1,2,3])")
          .add("nodes", R"("name":"door","camera":0)")
          .add("nodes", R"("name":"window","camera":0)")
          .load(&report);
  std::vector<std::string> names(scene.cameras.size());
  std::ranges::transform(scene.cameras, names.begin(), &Camera::name);
  EXPECT_THAT(names, ElementsAre("door", "spare", "plan", "window"));
  EXPECT_THAT(report.ignored, ElementsAre(HasSubstr(R"(camera "spare")")));

  const auto lens = std::get<Perspective>(scene.cameras.at(0).projection);
  EXPECT_EQ(glm::vec3(lens.vertical_fov, lens.aspect, lens.near_plane), glm::vec3(1, 0, 0.5));
  EXPECT_TRUE(std::isinf(lens.far_plane));

  const Camera plan = *find_camera(scene.cameras, "top");
  const auto box = std::get<Orthographic>(plan.projection);
  EXPECT_EQ(glm::vec4(box.half_width, box.half_height, box.near_plane, box.far_plane), glm::vec4(4, 2, 0, 9));
  EXPECT_EQ(plan.world_from_view, glm::mat4({1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {1, 2, 3, 1}));
}

TEST(Cameras, ThatCannotBeUsedAreReportedAndRefusedWhenTheyAreUsed) {
  const std::vector<std::pair<std::string, std::string>> cameras{
      {R"("type":"perspective","perspective":{"yfov":1,"znear":2,"zfar":1})", "far plane 1 is not above 2"},
      {R"("type":"perspective","perspective":{"yfov":0,"znear":2})", "field of view 0 is not above 0"},
      {R"("type":"orthographic","orthographic":{"xmag":0,"ymag":0,"znear":0,"zfar":1})",
       "half width 0 is not above 0"}};
  for (const auto& [members, message] : cameras) {
    LoadReport report;
    const Scene scene = GltfBuilder().add("cameras", members).add("nodes", R"("camera":0)").load(&report);
    EXPECT_EQ(error_of(check(scene.cameras.at(0))), message);
    EXPECT_THAT(report.ignored, ElementsAre("camera 0, which cannot be used: " + message));
  }
}

TEST(Cameras, KeepTheirRotationAtAScaleOfZero) {
  for (const std::string scale : {"[0,0,0]", "[1,1,0]", "[0,1,1]"}) {
    const Scene scene =
        GltfBuilder()
            .add("cameras", perspective)
            .add("nodes", R"("children":[1],"translation":[1,2,3],"rotation":[0,1,0,1],"scale":)" + scale)
            .add("nodes", R"("camera":0,"rotation":[0,1,0,1])")
            .load();
    const glm::mat4& world_from_view = scene.cameras.at(0).world_from_view;
    EXPECT_TRUE(is_near(world_from_view[1], {0, 1, 0, 0})) << scale;
    EXPECT_TRUE(is_near(world_from_view[2], {0, 0, -1, 0})) << scale;
    EXPECT_EQ(world_from_view[3], glm::vec4(1, 2, 3, 1));
  }
}

}  // namespace
}  // namespace farol::test
