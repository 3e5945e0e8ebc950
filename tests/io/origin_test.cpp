// Scenes in surveyed coordinates, where consecutive floats are half a metre apart.

#include <format>
#include <limits>

#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

constexpr glm::dvec3 site(6'000'000, 0, -4'500'000);
const std::string at_site = R"("translation":[6000000,0,-4500000])";
const std::string has_light = R"("extensions":{"KHR_lights_punctual":{"light":0}})";
/// A tenth of a millimetre.
constexpr double tolerance = 1e-4;

GltfBuilder with_props(GltfBuilder file = with_triangle()) {
  return file.add("meshes", R"("primitives":[{"attributes":{"POSITION":0}}])")
      .add("cameras", R"("type":"perspective","perspective":{"yfov":1,"znear":0.5})")
      .set("extensions", R"({"KHR_lights_punctual":{"lights":[{"type":"point"}]}})");
}

/// The triangle's vertices hold the site's coordinates.
GltfBuilder with_baked_triangle() {
  return GltfBuilder().floats("VEC3", {6e6, 0, -4.5e6, 6e6 + 1, 0, -4.5e6, 6e6, 1, -4.5e6});
}

/// Adds an animation of node 0's translation from 0 to 1 s, whose keys are accessor `first_accessor` and the next.
GltfBuilder& slide(GltfBuilder& file, int first_accessor, const std::vector<float>& translations) {
  return file.floats("SCALAR", {0, 1})
      .floats("VEC3", translations)
      .add("animations", std::format(R"("channels":[{{"sampler":0,"target":{{"node":0,"path":"translation"}}}}],)"
                                     R"("samplers":[{{"input":{},"output":{}}}])",
                                     first_accessor, first_accessor + 1));
}

Scene load(const GltfBuilder& file, const OriginOptions& origin) {
  TemporaryFolder folder;
  return load_gltf(folder.write("scene.glb", file.glb()), {.origin = origin}).value();
}

glm::dvec3 in_file(const Scene& scene, glm::vec3 position) { return scene.origin + glm::dvec3(position); }

/// Where an object's second vertex is drawn, in the file's coordinates. The arithmetic is in floats, as on a GPU.
glm::dvec3 drawn_vertex(const Scene& scene, std::uint32_t slot = 0) {
  const Object& object = scene.objects.slots()[slot];
  const Pose* pose = scene.poses.find(object.pose);
  const Mesh mesh = posed(*scene.meshes.find(object.mesh), pose ? *pose : Pose()).value();
  return in_file(scene, object.world_from_mesh * glm::vec4(mesh.positions[1], 1));
}

TEST(Origin, ObjectsLightsAndCamerasKeepTheirPrecision) {
  const Scene scene = with_props()
                          .add("nodes", R"("children":[1,2,3],)" + at_site)
                          .add("nodes", R"("mesh":0,"translation":[0.123,0,0])")
                          .add("nodes", R"("translation":[0.2,1,0.3],)" + has_light)
                          .add("nodes", R"("camera":0,"translation":[0.1,2,4.1])")
                          .load();
  EXPECT_EQ(scene.origin, site);
  EXPECT_TRUE(is_near(drawn_vertex(scene) - site, {1.123, 0, 0}, tolerance));
  EXPECT_TRUE(is_near(scene.lights.slots()[0].position, {0.2, 1, 0.3}, tolerance));
  EXPECT_TRUE(is_near(scene.cameras[0].world_from_view[3], {0.1, 2, 4.1, 1}, tolerance));
}

TEST(Origin, StaysZeroForASceneThatIsNearOrMerelyLarge) {
  const auto origin = [](const std::string& first, const std::string& second) {
    return with_props().add("nodes", R"("mesh":0,)" + first).add("nodes", R"("mesh":0,)" + second).load().origin;
  };
  EXPECT_EQ(origin(R"("translation":[4000,0,0])", R"("translation":[4001,0,0])"), glm::dvec3(0));
  EXPECT_EQ(origin(R"("translation":[4200,0,0])", R"("translation":[4201,0,0])"), glm::dvec3(4200, 0, 0));
  // A building in millimetres.
  EXPECT_EQ(origin(R"("translation":[20000,0,0],"scale":[9000,3000,1])", R"("scale":[50000,9000,1])"), glm::dvec3(0));
}

TEST(Origin, FollowsTheViewpointOrElseTheBulkOfTheScene) {
  GltfBuilder file = with_props().add("nodes", R"("mesh":0)");
  for (int i = 0; i < 2; ++i) file.add("nodes", R"("mesh":0,)" + at_site);
  EXPECT_EQ(file.load().origin, site);
  EXPECT_EQ(load(file, {.viewpoint = glm::dvec3(0, 2, 5)}).origin, glm::dvec3(0));
  file.add("nodes", R"("camera":0)");
  EXPECT_EQ(file.load().origin, glm::dvec3(0));
  EXPECT_EQ(load(file, {.viewpoint = site + 30.0}).origin, site);
}

TEST(Origin, CanBeFixedByTheCaller) {
  const GltfBuilder file = with_props().add("nodes", R"("mesh":0,)" + at_site);
  EXPECT_EQ(load(file, {.fixed = glm::dvec3(0)}).objects.slots()[0].world_from_mesh[3], glm::vec4(site, 1));
  EXPECT_EQ(load(file, {.fixed = site - 0.25}).objects.slots()[0].world_from_mesh[3], glm::vec4(0.25, 0.25, 0.25, 1));
  EXPECT_THAT(
      error_of(load_gltf("any.glb", {.origin = {.fixed = glm::dvec3(std::numeric_limits<double>::infinity())}})),
      testing::HasSubstr("the origin options hold a number that is not finite"));
}

TEST(Origin, OffsetsInVerticesAreRemovedBeforeTheyAreRotated) {
  // This rotation about Y has a cosine of 0.28 and a sine of 0.96.
  const Scene scene = with_props(with_baked_triangle()).add("nodes", R"("mesh":0,"rotation":[0,0.6,0,0.8])").load();
  const glm::dvec3 stored = site + glm::dvec3(1, 0, 0);
  EXPECT_TRUE(is_near(drawn_vertex(scene), {0.28 * stored.x + 0.96 * stored.z, 0, 0.28 * stored.z - 0.96 * stored.x},
                      tolerance));
}

TEST(Origin, OffsetsInVerticesMayBeCancelledByTheirNode) {
  const Scene scene =
      with_props(with_baked_triangle()).add("nodes", R"("mesh":0,"translation":[-5999999.9,0,4500000.2])").load();
  EXPECT_EQ(scene.origin, glm::dvec3(0));
  EXPECT_TRUE(is_near(drawn_vertex(scene), {1.1, 0, 0.2}, tolerance));
}

TEST(Origin, OffsetsMayLieInInstances) {
  const Scene scene = with_props()
                          .floats("VEC3", {6e6, 0, -4.5e6, 6e6 + 2, 0, -4.5e6})
                          .add("nodes", R"("mesh":0,"translation":[0.1,0,0],
                                           "extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}})")
                          .load();
  EXPECT_TRUE(is_near(drawn_vertex(scene, 1) - site, {3.1, 0, 0}, tolerance));
}

TEST(Origin, MotionBetweenFarKeysIsSmooth) {
  // In the second case the node rests at the file's origin, and only its keys are far.
  const std::string props = R"("mesh":0,"camera":0,)" + has_light;
  const std::string props_at_site = props + "," + at_site;
  for (const std::string& node : {props_at_site, props}) {
    GltfBuilder file = with_props().add("nodes", node);
    Scene scene = load(slide(file, 1, {6e6, 0, -4.5e6, 6e6 + 1, 0, -4.5e6}), {.seconds = 0});
    ASSERT_EQ(error_of(animate(scene, 0.3)), "");
    EXPECT_TRUE(is_near(drawn_vertex(scene) - site, {1.3, 0, 0}, tolerance));
    EXPECT_TRUE(is_near(in_file(scene, scene.lights.slots()[0].position) - site, {0.3, 0, 0}, tolerance));
    EXPECT_TRUE(is_near(in_file(scene, scene.cameras[0].world_from_view[3]) - site, {0.3, 0, 0}, tolerance));
  }
}

/// Node 0 is the only joint, and slides 1 m along X below node 1, which is at the site. Node 2 shows the mesh.
Scene skinned(GltfBuilder file, glm::vec3 bound_at, const std::string& parent_members) {
  file.floats("VEC4", std::vector<float>(12, 0))
      .floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0})
      .floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -bound_at.x, -bound_at.y, -bound_at.z, 1})
      .add("meshes", R"("primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}])")
      .add("skins", R"("joints":[0],"inverseBindMatrices":3)")
      .add("nodes", "")
      .add("nodes", parent_members + "," + at_site)
      .add("nodes", R"("mesh":0,"skin":0)");
  return slide(file, 4, {0, 0, 0, 1, 0, 0}).load();
}

TEST(Origin, SkinsKeepTheirPrecisionWhereverTheirNodeAndVerticesAre) {
  for (const std::string children : {R"("children":[0])", R"("children":[0,2])"}) {
    for (Scene scene : {skinned(with_triangle(), {}, children), skinned(with_baked_triangle(), site, children)}) {
      EXPECT_TRUE(is_near(drawn_vertex(scene) - site, {1, 0, 0}, tolerance)) << children;
      ASSERT_EQ(error_of(animate(scene, 0.3)), "");
      EXPECT_TRUE(is_near(drawn_vertex(scene) - site, {1.3, 0, 0}, tolerance)) << children;
    }
  }
}

}  // namespace
}  // namespace farol::test
