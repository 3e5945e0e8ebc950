#include <limits>
#include <numbers>

#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string has_light = R"("extensions":{"KHR_lights_punctual":{"light":0}})";

/// A file with a triangle as mesh 0 and a spot as light 0, to which animations of one channel each are added.
class Show {
 public:
  Show() {
    file.add("meshes", R"("primitives":[{"attributes":{"POSITION":0},"material":0,"targets":[{"POSITION":0},{}]}])")
        .add("materials", R"("emissiveFactor":[1,0.5,0],"pbrMetallicRoughness":{"roughnessFactor":0.25})")
        .add("cameras", R"("type":"perspective","perspective":{"yfov":1,"znear":0.5})")
        .set("extensions", R"({"KHR_lights_punctual":{"lights":[{"type":"spot","intensity":2,"color":[1,0.5,1]}]}})");
  }

  Show& node(const std::string& members) {
    file.add("nodes", members);
    return *this;
  }

  /// `target` is a JSON pointer, or else a path in node 0.
  Show& animation(const std::string& target, std::string_view type, const std::vector<float>& values,
                  const std::string& interpolation = "LINEAR", const std::vector<float>& seconds = {1, 3}) {
    const std::string aim =
        target.starts_with('/')
            ? R"("path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":")" + target + "\"}}"
            : R"("node":0,"path":")" + target + '"';
    file.floats("SCALAR", seconds).floats(type, values);
    file.add("animations", R"("name":")" + target + R"(","channels":[{"sampler":0,"target":{)" + aim +
                               R"(}}],"samplers":[{"interpolation":")" + interpolation + R"(","input":)" +
                               std::to_string(accessors_) + R"(,"output":)" + std::to_string(accessors_ + 1) + "}]");
    accessors_ += 2;
    return *this;
  }

  [[nodiscard]] Scene at(double seconds, const Playback& playback = {}) const {
    Scene scene = file.load();
    EXPECT_EQ(error_of(animate(scene, seconds, playback)), "");
    return scene;
  }

  [[nodiscard]] glm::vec4 column_at(double seconds, glm::length_t column, const Playback& playback = {}) const {
    return at(seconds, playback).objects.slots()[0].world_from_mesh[column];
  }

  GltfBuilder file = with_triangle();

 private:
  int accessors_ = 1;
};

Show sliding(const std::string& interpolation = "LINEAR") {
  return Show()
      .node(R"("mesh":0,"translation":[7,0,0])")
      .animation("translation", "VEC3", {2, 0, 0, 6, 0, 0}, interpolation);
}

TEST(Animation, LoadsAtRestAndHoldsItsEndsUnlessItLoops) {
  const Show show = sliding();
  EXPECT_EQ(show.file.load().objects.slots()[0].world_from_mesh[3].x, 7);
  EXPECT_EQ(show.column_at(0, 3).x, 2);
  EXPECT_EQ(show.column_at(1.5, 3).x, 3);
  EXPECT_EQ(show.column_at(4.5, 3).x, 6);
  EXPECT_EQ(show.column_at(4.5, 3, {.loop = true}).x, 3);
}

TEST(Animation, StepsOnTheFrameOfItsKey) {
  const Show show = Show().node(R"("mesh":0)").animation("translation", "VEC3", {2, 0, 0, 6, 0, 0}, "STEP", {0, 0.1F});
  EXPECT_EQ(show.column_at(2 / 30.0, 3).x, 2);
  EXPECT_EQ(show.column_at(3 / 30.0, 3).x, 6);
}

TEST(Animation, CubicSplineScalesItsSlopesByTheInterval) {
  // x = t³, from t = 1 to 3.
  const Show show = Show()
                        .node(R"("mesh":0)")
                        .animation("translation", "VEC3",
                                   {99, 0, 0, 1, 0, 0, 3, 0, 0, /**/ 27, 0, 0, 27, 0, 0, 99, 0, 0}, "CUBICSPLINE");
  for (const double t : {1.0, 1.5, 2.75, 3.0}) EXPECT_NEAR(show.column_at(t, 3).x, t * t * t, 1e-5);
}

TEST(Animation, TurnsEvenlyAndTheShortWay) {
  const float half = std::numbers::sqrt2_v<float> / 2;
  const Show show = Show().node(R"("mesh":0)").animation("rotation", "VEC4", {0, 0, 0, 1, 0, 0, -half, -half});
  const float angle = std::numbers::pi_v<float> / 8;
  EXPECT_TRUE(is_near(show.column_at(1.5, 0), {std::cos(angle), std::sin(angle), 0, 0}));
}

TEST(Animation, CarriesObjectsLightsAndCamerasBelowAndEditsNothingElse) {
  Scene scene = Show()
                    .node(R"("children":[1],"matrix":[2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,0,1])")
                    .node(R"("mesh":0,"camera":0,"translation":[0,1,0],)" + has_light)
                    .node(R"("mesh":0,)" + has_light)
                    .animation("translation", "VEC3", {2, 0, 0, 6, 0, 0})
                    .file.load();
  const Revision objects = scene.objects.revision();
  const Revision lights = scene.lights.revision();
  ASSERT_EQ(error_of(animate(scene, 3)), "");
  EXPECT_EQ(scene.objects.slots()[0].world_from_mesh[3], glm::vec4(6, 2, 0, 1));
  EXPECT_EQ(scene.lights.slots()[0].position, glm::vec3(6, 2, 0));
  EXPECT_EQ(scene.cameras[0].world_from_view[3], glm::vec4(6, 2, 0, 1));
  EXPECT_THAT(scene.objects.changes_since(objects), ElementsAre(SlotRange{0, 1}));
  EXPECT_THAT(scene.lights.changes_since(lights), ElementsAre(SlotRange{0, 1}));

  const Revision at_end = scene.objects.revision();
  ASSERT_EQ(error_of(animate(scene, 4)), "");
  EXPECT_EQ(scene.objects.revision(), at_end);

  ASSERT_EQ(error_of(scene.objects.remove(scene.objects.handle_at(0))), "");
  ASSERT_EQ(error_of(animate(scene, 4, {.animations = std::vector<std::uint32_t>()})), "");
  EXPECT_EQ(scene.lights.slots()[0].position, glm::vec3(0, 2, 0));
}

TEST(Animation, ByDefaultAllPlayThatDoNotCompete) {
  const Show show = sliding()
                        .animation("/nodes/0/translation", "VEC3", {8, 0, 0, 9, 0, 0}, "LINEAR", {0, 5})
                        .animation("scale", "VEC3", {1, 1, 1, 4, 4, 4});
  EXPECT_EQ(show.column_at(9, 3).x, 6);
  EXPECT_EQ(show.column_at(9, 0).x, 4);
  EXPECT_EQ(show.column_at(9, 3, {.animations = {{1}}}).x, 9);
  EXPECT_EQ(show.column_at(9, 0, {.animations = {{1}}}).x, 1);

  Scene scene = show.file.load();
  EXPECT_EQ(scene.animations.seconds(), 3);
  EXPECT_EQ(*scene.animations.find("scale"), 2U);
  EXPECT_THAT(error_of(scene.animations.find("run")),
              HasSubstr(R"(no animation "run"; the scene has 3 animations: 0 "translation")"));
  EXPECT_EQ(error_of(animate(scene, 0, {.animations = {{3}}})), "animation 3 is past the scene's 3 animations");
}

TEST(Animation, DrivesAllWeightsOrOneOfThem) {
  const auto weights = [](const Show& show) { return show.at(2).poses.slots()[0].morph_weights; };
  EXPECT_THAT(weights(Show().node(R"("mesh":0)").animation("weights", "SCALAR", {0, 1, 1, 3})), ElementsAre(0.5, 2));
  EXPECT_THAT(weights(Show().node(R"("mesh":0,"weights":[4,5])").animation("/nodes/0/weights/1", "SCALAR", {0, 1})),
              ElementsAre(4, 0.5));
}

TEST(Animation, JointsMoveAPoseAndLeaveTheMeshAlone) {
  Show show = Show().node("").node(R"("mesh":0,"skin":0)").node(R"("translation":[0,5,0])");
  show.animation("translation", "VEC3", {2, 0, 0, 6, 0, 0}).file.add("skins", R"("joints":[2,0])");
  Scene scene = show.file.load();
  const Revision meshes = scene.meshes.revision();
  ASSERT_EQ(error_of(animate(scene, 2)), "");
  EXPECT_EQ(scene.poses.slots()[0].mesh_from_bound.at(0)[3], glm::vec4(0, 5, 0, 1));
  EXPECT_EQ(scene.poses.slots()[0].mesh_from_bound.at(1)[3], glm::vec4(4, 0, 0, 1));
  EXPECT_EQ(scene.meshes.revision(), meshes);
}

TEST(Animation, FileWithoutAnyKeepsNoTargetsAndNoPoses) {
  const Scene scene = Show().node(R"("mesh":0,"weights":[0,0])").at(1);
  EXPECT_TRUE(scene.meshes.slots()[0].morph_targets.empty());
  EXPECT_TRUE(scene.poses.empty());
}

TEST(Animation, EveryPoseOfAMeshCountsAgainstTheLimit) {
  GltfBuilder file = GltfBuilder()
                         .add("accessors", R"("type":"VEC3","componentType":5126,"count":16777215)")
                         .add("meshes", R"("weights":[1],"primitives":[{"attributes":{"POSITION":0},"targets":[{}]}])");
  for (int i = 0; i < 100; ++i) file.add("nodes", R"("mesh":0)");
  EXPECT_THAT(file.error(), HasSubstr("is past the limit of 17179869184"));
}

TEST(AnimationPointer, ShowsWhatIsHiddenAtRest) {
  const Show show = Show()
                        .node(R"("children":[1],"extensions":{"KHR_node_visibility":{"visible":false}})")
                        .node(R"("mesh":0,)" + has_light)
                        .animation("/nodes/0/extensions/KHR_node_visibility/visible", "SCALAR", {0, 255}, "STEP");
  for (const int seconds : {2, 3}) {
    const Scene scene = show.at(seconds);
    EXPECT_EQ(static_cast<bool>(scene.objects.slots()[0].mesh), seconds == 3);
    EXPECT_EQ(scene.lights.slots()[0].intensity.r, seconds == 3 ? 2 : 0);
  }
}

TEST(AnimationPointer, SetsLightCameraAndMaterialValuesWithinTheirRanges) {
  const std::string light = "/extensions/KHR_lights_punctual/lights/0/";
  const Scene scene =
      Show()
          .node(R"("mesh":0,"camera":0,)" + has_light)
          .animation(light + "intensity", "SCALAR", {0, 20})
          .animation(light + "range", "SCALAR", {2, 4})
          .animation(light + "spot/innerConeAngle", "SCALAR", {1, 1})
          .animation("/cameras/0/perspective/yfov", "SCALAR", {1, 2})
          .animation("/materials/0/pbrMetallicRoughness/baseColorFactor", "VEC4", {0, 0, 0, 0, 1, 1, 4, 1})
          .animation("/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", "SCALAR", {0, 8})
          .animation("/materials/0/emissiveTexture/extensions/KHR_texture_transform/offset", "VEC2", {0, 0, 2, 4})
          .animation("/materials/0/extensions/KHR_materials_sheen/sheenRoughnessFactor", "SCALAR", {0, 0.5})
          .animation(
              "/materials/0/extensions/KHR_materials_clearcoat/clearcoatTexture/extensions/KHR_texture_transform/"
              "offset",
              "VEC2", {0, 0, 6, 8})
          .at(2);
  const Light& spot = scene.lights.slots()[0];
  EXPECT_EQ(glm::vec4(spot.intensity, spot.range), glm::vec4(10, 5, 10, 3));
  EXPECT_FLOAT_EQ(spot.inner_angle(), spot.outer_angle());
  EXPECT_EQ(std::get<Perspective>(scene.cameras[0].projection).vertical_fov, 1.5);
  const Material& material = scene.materials.slots()[0];
  EXPECT_EQ(material.base_color, glm::vec4(0.5, 0.5, 1, 0.5));
  EXPECT_EQ(material.emissive, glm::vec3(4, 2, 0));
  EXPECT_EQ(material.emissive_texture.image_from_uv[2], glm::vec2(1, 2));
  EXPECT_EQ(material.sheen.roughness, 0.25);
  EXPECT_EQ(material.clearcoat.strength_texture.image_from_uv[2], glm::vec2(3, 4));
  EXPECT_EQ(material.roughness, 0.25);
}

TEST(AnimationPointer, DrivesMeshWeightsForTheNodesThatHaveNoneOfTheirOwn) {
  const Show show = Show().node(R"("mesh":0)").node(R"("mesh":0,"weights":[4,5])");
  const Scene all = Show(show).animation("/meshes/0/weights", "SCALAR", {0, 1, 1, 3}).at(2);
  EXPECT_THAT(all.poses.slots()[0].morph_weights, ElementsAre(0.5, 2));
  EXPECT_THAT(all.poses.slots()[1].morph_weights, ElementsAre(4, 5));
  EXPECT_THAT(Show(show).animation("/meshes/0/weights/1", "SCALAR", {0, 1}).at(2).poses.slots()[0].morph_weights,
              ElementsAre(0, 0.5));
}

/// A show whose node 0 has a triangle with material 1, which has these extensions.
Show with_extensions(const std::string& extensions) {
  Show show = Show().node(R"("mesh":1)");
  show.file.add("materials", R"("extensions":{)" + extensions + "}")
      .add("meshes", R"("primitives":[{"attributes":{"POSITION":0},"material":1}])");
  return show;
}

TEST(AnimationPointer, DrivesTheClearcoatNormalScaleAndAnIorOfZero) {
  const Show show =
      with_extensions(R"("KHR_materials_ior":{"ior":0})")
          .animation("/materials/1/extensions/KHR_materials_clearcoat/clearcoatNormalTexture/scale", "SCALAR", {0, -4})
          .animation("/materials/1/extensions/KHR_materials_ior/ior", "SCALAR", {0, 1.5});
  EXPECT_EQ(show.at(2).materials.slots()[0].clearcoat.normal_scale, -2);
  EXPECT_EQ(show.at(1).materials.slots()[0].specular.ior, 0);
  EXPECT_EQ(show.at(2).materials.slots()[0].specular.ior, 1);
  EXPECT_EQ(show.at(3).materials.slots()[0].specular.ior, 1.5);
}

TEST(AnimationPointer, DrivesSpecularGlossinessAndNotItsFallback) {
  const std::string glossy = "/materials/1/extensions/KHR_materials_pbrSpecularGlossiness/";
  const std::string offset = "/extensions/KHR_texture_transform/offset";
  const Scene scene = with_extensions(R"("KHR_materials_pbrSpecularGlossiness":{})")
                          .animation(glossy + "diffuseFactor", "VEC4", {0, 0, 0, 1, 1, 0, 0, 1})
                          .animation(glossy + "specularFactor", "VEC3", {0, 0, 0, 0, 1, 0})
                          .animation(glossy + "glossinessFactor", "SCALAR", {0, 0.5})
                          .animation(glossy + "diffuseTexture" + offset, "VEC2", {0, 0, 2, 4})
                          .animation(glossy + "specularGlossinessTexture" + offset, "VEC2", {0, 0, 6, 8})
                          .animation("/materials/1/pbrMetallicRoughness/metallicFactor", "SCALAR", {1, 1})
                          .at(2);
  const Material& material = scene.materials.slots()[0];
  EXPECT_EQ(material.base_color, glm::vec4(0.5, 0, 0, 1));
  EXPECT_EQ(material.specular.color, glm::vec3(0, 0.5, 0));
  EXPECT_EQ(glm::vec2(material.roughness, material.metallic), glm::vec2(0.75, 0));
  EXPECT_EQ(material.base_color_texture.image_from_uv[2], glm::vec2(1, 2));
  EXPECT_EQ(material.specular.color_texture.image_from_uv[2], glm::vec2(3, 4));
  EXPECT_EQ(material.metallic_roughness_texture.image_from_uv[2], glm::vec2(3, 4));
}

TEST(AnimationPointer, AnisotropyThatStartsAtZeroGetsItsTangents) {
  Show show = Show()
                  .node(R"("mesh":1)")
                  .animation("/materials/1/extensions/KHR_materials_anisotropy/anisotropyStrength", "SCALAR", {0, 1});
  show.file.floats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1})
      .floats("VEC2", {0, 0, 1, 0, 0, 1})
      .add("materials", R"("extensions":{"KHR_materials_anisotropy":{}})")
      .add("meshes", R"("primitives":[{"attributes":{"POSITION":0,"NORMAL":3,"TEXCOORD_0":4},"material":1}])");
  EXPECT_EQ(show.file.first_mesh().tangents.size(), 3U);
}

TEST(AnimationPointer, ReportsWhatItCannotMove) {
  LoadReport report;
  Show()
      .node(R"("mesh":0,"camera":0)")
      .animation("/materials/0/extras/wet", "SCALAR", {0, 1})
      .animation("/extras/x", "SCALAR", {0, 1})
      .file.load(&report);
  EXPECT_THAT(report.ignored, ElementsAre("the animation of /extras/x", "the animation of extras/wet in material 0"));
}

TEST(Animation, NamesItsFaults) {
  const auto error = [](const std::string& target, const std::vector<float>& values,
                        const std::vector<float>& seconds) {
    return Show().node(R"("mesh":0)").animation(target, "VEC3", values, "LINEAR", seconds).file.error();
  };
  EXPECT_EQ(error("scale", {1, 1, 1}, {0, 1}),
            R"(animation "scale": sampler 0: its output has 3 numbers, and its 2 keys need 6)");
  EXPECT_THAT(error("scale", {1, 1, 1, 2, 2, 2}, {2, 1}), HasSubstr("key 1 at 1 s comes before the one at 2 s"));
  EXPECT_THAT(error("scale", {}, {}), HasSubstr("it has no keys"));
  EXPECT_THAT(error("scale", {1, 1, std::numeric_limits<float>::infinity()}, {0}),
              HasSubstr("output inf is not a finite"));
  EXPECT_THAT(error("rotation", {1, 1, 1}, {0}), HasSubstr(R"(type "VEC3" is not VEC4)"));
  EXPECT_THAT(error("/nodes/1/scale", {1, 1, 1}, {0}), HasSubstr(R"(pointer "/nodes/1/scale" leads to no property)"));
  EXPECT_THAT(error("/nodes/0/weights/2", {1, 1, 1}, {0}), HasSubstr("element 2 is past the limit of 1"));
}

TEST(Animation, RecoversFromAMomentThatCannotBeShown) {
  Scene scene = Show()
                    .node(R"("children":[1])")
                    .node(R"("mesh":0,"scale":[1e30,1,1])")
                    .animation("scale", "VEC3", {1, 1, 1, 1e30F, 1, 1})
                    .file.load();
  EXPECT_THAT(error_of(animate(scene, 3)), testing::StartsWith("at 3 s of the animation: object 0: transform"));
  EXPECT_EQ(error_of(animate(scene, 1)), "");
}

TEST(Animation, CameraMayShrinkToNothingAndKeepsTurning) {
  const Scene scene = Show()
                          .node(R"("camera":0)")
                          .animation("scale", "VEC3", {1, 1, 1, 0, 0, 0})
                          .animation("rotation", "VEC4", {0, 0, 0, 1, 0, 1, 0, 0})
                          .animation("/cameras/0/perspective/yfov", "SCALAR", {1, 0})
                          .at(3);
  EXPECT_TRUE(is_near(scene.cameras[0].world_from_view[2], {0, 0, -1, 0}));
  EXPECT_EQ(error_of(check(scene.cameras[0])), "field of view 0 is not above 0");
}

TEST(Animation, LengthCountsTheChannelsThatAreIgnored) {
  const auto length = [](const std::string& target, const std::vector<float>& seconds) {
    const Scene scene = Show().node("").animation(target, "SCALAR", {0, 1}, "LINEAR", seconds).file.load();
    return scene.animations.seconds();
  };
  EXPECT_EQ(length("/materials/0/extensions/KHR_materials_dispersion/dispersion", {0, 5}), 5);
  EXPECT_EQ(length("/extras/x", {0, 6}), 6);
  EXPECT_EQ(length("/cameras/0/perspective/yfov", {0, 7}), 7);  // No node places this camera.
  EXPECT_EQ(length("/extras/x", {}), 0);
}

TEST(Scenes, AreChosenByIndexOrName) {
  TemporaryFolder folder;
  Show show = Show().node(R"("mesh":0)").node(has_light);
  const auto path = folder.write(
      "two.glb", show.file.add("scenes", R"("nodes":[0])").add("scenes", R"("name":"night","nodes":[1])").glb());
  EXPECT_EQ(load_gltf(path)->lights.size(), 0U);
  EXPECT_EQ(load_gltf(path, {.scene = "1"})->lights.size(), 1U);
  EXPECT_EQ(load_gltf(path, {.scene = "night"})->objects.size(), 0U);
  EXPECT_THAT(error_of(load_gltf(path, {.scene = "day"})),
              HasSubstr(R"(no scene "day"; the file has 2 scenes: 0, 1 "night")"));
}

}  // namespace
}  // namespace farol::test
