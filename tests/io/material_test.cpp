#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Material first_material(const GltfBuilder& file, LoadReport* report = nullptr) {
  const Scene scene = file.load(report);
  return *scene.materials.find(scene.objects.slots().front().material);
}

std::string small_png() {
  const TemporaryFolder folder;
  EXPECT_TRUE(write_png(folder / "image.png", {1, 1, {1, 2, 3, 4}}));
  return contents_of(folder / "image.png");
}

TEST(Materials, DefaultIsARoughWhiteMetal) {
  for (const GltfBuilder& file : {with_triangle().show(R"("attributes":{"POSITION":0})"), with_material("")}) {
    const Material material = first_material(file);
    EXPECT_EQ(material.base_color, glm::vec4(1));
    EXPECT_EQ(material.metallic, 1);
    EXPECT_EQ(material.roughness, 1);
  }
}

TEST(Materials, ReadTheirFactors) {
  const Material material = first_material(with_material(R"(
      "name":"brass","alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,"emissiveFactor":[1,0.5,0],
      "pbrMetallicRoughness":{"baseColorFactor":[0.1,0.2,0.3,0.4],"metallicFactor":0.5,"roughnessFactor":0.75},
      "normalTexture":{"index":0,"scale":-2},"occlusionTexture":{"index":0,"strength":0.125},
      "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":8}})")
                                               .add("textures", ""));
  EXPECT_EQ(material.name, "brass");
  EXPECT_EQ(material.base_color, glm::vec4(0.1, 0.2, 0.3, 0.4));
  EXPECT_EQ(glm::vec4(material.metallic, material.roughness, material.normal_scale, material.occlusion_strength),
            glm::vec4(0.5, 0.75, -2, 0.125));
  EXPECT_EQ(material.emissive, glm::vec3(8, 4, 0));
  EXPECT_EQ(material.alpha_mode, AlphaMode::mask);
  EXPECT_EQ(material.alpha_cutoff, 0.25);
  EXPECT_TRUE(material.double_sided);
  EXPECT_FALSE(material.unlit);
}

TEST(Materials, UnlitOneReadsItsBaseColorAlone) {
  const Material material = first_material(
      with_material(R"("emissiveFactor":[1,1,1],"normalTexture":{"index":9},"extensions":{"KHR_materials_unlit":{}})"));
  EXPECT_TRUE(material.unlit);
  EXPECT_EQ(material.emissive, glm::vec3(0));
}

TEST(Materials, FactorPastOneIsClampedAndReported) {
  LoadReport report;
  EXPECT_EQ(first_material(with_material(R"("pbrMetallicRoughness":{"roughnessFactor":1.5})"), &report).roughness, 1);
  EXPECT_THAT(report.ignored, ElementsAre("the excess beyond 0 to 1 in roughnessFactor of material 0"));
}

TEST(Materials, ShareImagesAndSkipUnusedOnes) {
  const Scene scene = with_material(R"("emissiveTexture":{"index":0},"normalTexture":{"index":1})")
                          .add("textures", R"("source":1,"sampler":0)")
                          .add("textures", R"("source":0,"extensions":{"EXT_texture_webp":{"source":1}})")
                          .add("samplers", R"("wrapS":33071,"wrapT":33648,"magFilter":9728,"minFilter":9985)")
                          .add("images", R"("uri":"missing.png")")
                          .add("images", R"("bufferView":1)")
                          .view(small_png())
                          .load();
  const Material& material = scene.materials.slots()[0];
  EXPECT_EQ(scene.images.size(), 1U);
  EXPECT_EQ(material.emissive_texture.image, scene.images.handle_at(0));
  EXPECT_EQ(material.normal_texture.image, scene.images.handle_at(0));
  EXPECT_EQ(material.emissive_texture.sampler,
            (Sampler{Wrap::clamp, Wrap::mirror, Filter::nearest, Filter::linear, MipFilter::nearest}));
  EXPECT_EQ(material.normal_texture.sampler, Sampler{});
}

TEST(Materials, TextureTransformScalesThenTurnsThenOffsets) {
  const Material material = first_material(with_material(R"("emissiveTexture":{"index":0,"extensions":{
      "KHR_texture_transform":{"offset":[0,1],"rotation":1.5707963,"scale":[0.5,0.25]}}})")
                                               .add("textures", ""));
  EXPECT_TRUE(is_near(material.emissive_texture.image_from_uv * glm::vec3(1, 0, 1), {0, 0.5}));
  EXPECT_TRUE(is_near(material.emissive_texture.image_from_uv * glm::vec3(0, 1, 1), {0.25, 1}));
}

TEST(Materials, UvSetsInUseFillTheMeshsFourAndAFifthIsRefused) {
  const auto file = [](const std::string& more) {
    auto builder = with_triangle();
    for (const float value : {2.0F, 5.0F, 7.0F, 9.0F}) builder.floats("VEC2", std::vector(6, value));
    return builder
        .show(R"("attributes":{"POSITION":0,"TEXCOORD_2":1,"TEXCOORD_5":2,"TEXCOORD_0":3,"TEXCOORD_1":4},"material":0)")
        .add("textures", "")
        .add("materials", R"("pbrMetallicRoughness":{"baseColorTexture":{"index":0,"texCoord":5})" + more + R"(},
             "normalTexture":{"index":0,"extensions":{"KHR_texture_transform":{"texCoord":2}}},
             "occlusionTexture":{"index":0},"emissiveTexture":{"index":0,"texCoord":1})");
  };
  const Scene scene = file("").load();
  const Material& material = scene.materials.slots()[0];
  EXPECT_EQ(material.base_color_texture.uv_set, 0);
  EXPECT_EQ(material.normal_texture.uv_set, 1);
  EXPECT_EQ(material.emissive_texture.uv_set, 2);
  EXPECT_EQ(material.occlusion_texture.uv_set, 3);
  EXPECT_EQ(scene.meshes.slots()[0].uv0.at(0), glm::vec2(5));
  EXPECT_EQ(scene.meshes.slots()[0].uv1.at(0), glm::vec2(2));
  EXPECT_EQ(scene.meshes.slots()[0].uv23.at(0), glm::vec4(9, 9, 7, 7));
  EXPECT_THAT(file(R"(,"metallicRoughnessTexture":{"index":0,"texCoord":6})").error(),
              HasSubstr("occlusionTexture: it needs a fifth set of texture coordinates"));
}

TEST(Materials, Ktx2NeedsAFallbackImage) {
  const auto with_ktx2 = [](const std::string& fallback) {
    return with_material(R"("emissiveTexture":{"index":0})")
        .set("extensionsRequired", R"(["KHR_texture_basisu"])")
        .add("textures", fallback + R"("extensions":{"KHR_texture_basisu":{"source":1}})")
        .add("images", R"("bufferView":1)")
        .view(small_png());
  };
  EXPECT_EQ(with_ktx2(R"("source":0,)").load().images.size(), 1U);
  EXPECT_THAT(with_ktx2("").error(),
              HasSubstr("material 0: emissiveTexture: texture 0: its only image needs KHR_texture_basisu"));
}

}  // namespace
}  // namespace farol::test
