#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Textures 0 and 1 have no images, and differ in their samplers.
Material with_extensions(const std::string& extensions) {
  return with_material(R"("extensions":{)" + extensions + "}")
      .add("textures", "")
      .add("textures", R"("sampler":0)")
      .add("samplers", R"("wrapS":33071)")
      .load()
      .materials.slots()[0];
}

TEST(MaterialLayers, ReadTheirFactorsAndTextures) {
  const Material material = with_extensions(R"(
      "KHR_materials_ior":{"ior":1.25},
      "KHR_materials_specular":{"specularFactor":0.5,"specularColorFactor":[1,2,3],"specularColorTexture":{"index":1}},
      "KHR_materials_clearcoat":{"clearcoatFactor":0.25,"clearcoatRoughnessFactor":0.75,
                                 "clearcoatNormalTexture":{"index":1,"scale":3}},
      "KHR_materials_sheen":{"sheenColorFactor":[1,0.5,0],"sheenRoughnessFactor":0.125,"sheenRoughnessTexture":{"index":1}},
      "KHR_materials_transmission":{"transmissionFactor":0.5},
      "KHR_materials_volume":{"thicknessFactor":2,"attenuationDistance":4,"attenuationColor":[0,0.5,1],
                              "thicknessTexture":{"index":1}},
      "KHR_materials_anisotropy":{"anisotropyStrength":0.5,"anisotropyRotation":-1,"anisotropyTexture":{"index":1}},
      "KHR_materials_iridescence":{"iridescenceFactor":1,"iridescenceIor":2,"iridescenceThicknessMinimum":50,
                                   "iridescenceThicknessMaximum":900,"iridescenceThicknessTexture":{"index":1}})");
  const Clearcoat& coat = material.clearcoat;
  const Transmission& glass = material.transmission;
  const Iridescence& film = material.iridescence;
  EXPECT_EQ(material.specular.ior, 1.25);
  EXPECT_EQ(glm::vec4(material.specular.color, material.specular.strength), glm::vec4(1, 2, 3, 0.5));
  EXPECT_EQ(glm::vec3(coat.strength, coat.roughness, coat.normal_scale), glm::vec3(0.25, 0.75, 3));
  EXPECT_EQ(glm::vec4(material.sheen.color, material.sheen.roughness), glm::vec4(1, 0.5, 0, 0.125));
  EXPECT_EQ(glm::vec3(glass.strength, glass.thickness, glass.attenuation_distance), glm::vec3(0.5, 2, 4));
  EXPECT_EQ(glass.attenuation_color, glm::vec3(0, 0.5, 1));
  EXPECT_EQ(glm::vec2(material.anisotropy.strength, material.anisotropy.rotation), glm::vec2(0.5, -1));
  EXPECT_EQ(glm::vec4(film.strength, film.ior, film.least_thickness_nm, film.thickness_nm), glm::vec4(1, 2, 50, 900));
  for (const Texture& texture : {material.specular.color_texture, coat.normal_texture, material.sheen.roughness_texture,
                                 glass.thickness_texture, material.anisotropy.texture, film.thickness_texture}) {
    EXPECT_EQ(texture.sampler.wrap_u, Wrap::clamp);
  }
}

TEST(MaterialLayers, SpecularGlossinessBecomesADielectricOfThatReflectance) {
  const Material material = with_extensions(R"("KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0.5,0.5,0,1],
      "specularFactor":[0.25,0,1],"glossinessFactor":0.75,"specularGlossinessTexture":{"index":1}})");
  EXPECT_EQ(material.base_color, glm::vec4(0.5, 0.5, 0, 1));
  EXPECT_EQ(glm::vec3(material.metallic, material.roughness, material.specular.ior), glm::vec3(0, 0.25, 0));
  EXPECT_EQ(material.specular.color, glm::vec3(0.25, 0, 1));
  EXPECT_TRUE(material.glossiness_in_alpha);
  EXPECT_EQ(material.specular.color_texture.sampler.wrap_u, Wrap::clamp);
}

TEST(MaterialLayers, BadValueIsRefusedByName) {
  EXPECT_THAT(with_material(R"("extensions":{"KHR_materials_volume":{"thicknessFactor":-1}})").error(),
              HasSubstr("material 0: thickness -1 is below the limit of 0"));
}

TEST(MaterialVariants, AreListedAndChosenByName) {
  TemporaryFolder folder;
  const auto path = folder.write(
      "shoe.glb",
      with_triangle()
          .show(R"("attributes":{"POSITION":0},"material":0,
                   "extensions":{"KHR_materials_variants":{"mappings":[{"material":1,"variants":[1]}]}})")
          .add("materials", R"("name":"canvas")")
          .add("materials", R"("name":"leather")")
          .set("extensions", R"({"KHR_materials_variants":{"variants":[{"name":"beach"},{"name":"street"}]}})")
          .glb());
  LoadReport report;
  EXPECT_EQ(load_gltf(path, {}, &report)->materials.slots()[0].name, "canvas");
  EXPECT_THAT(report.variants, ElementsAre("beach", "street"));
  EXPECT_EQ(load_gltf(path, {.variant = "beach"})->materials.slots()[0].name, "canvas");
  EXPECT_EQ(load_gltf(path, {.variant = "street"})->materials.slots()[0].name, "leather");
  EXPECT_THAT(load_gltf(path, {.variant = "snow"}).error().message,
              HasSubstr(R"(has no variant "snow"; it has "beach", "street")"));
}

}  // namespace
}  // namespace farol::test
