// Shading against values from the CPU and by hand, so that a fault which all strategies share still shows.

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "core/expectations.hpp"
#include "support/reference.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

Scene wall(const Material& material, const AnyLight& light = PointLight{.position = {0.5F, 0.8F, -1}, .candela = 6}) {
  Scene scene;
  add(scene, quad({0, 0, -3}, {3, 0, 0}, {0, 3, 0}), material);
  add_idle_lights(scene.lights);
  ok(scene.lights.add(light));
  return scene;
}

Texture texel(Scene& scene, std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
  return {ok(scene.images.add({1, 1, {red, green, blue, 255}}))};
}

void set_material(Scene& scene, const Material& material) {
  ok(scene.materials.set(scene.materials.handle_at(0), material));
}

TEST(Shading, AWhiteWallUnderOneLuxByHand) {
  // Head-on and fully rough, D is 1 / pi and V is 1 / 4; the Fresnel term is 0.04.
  const float nits = (0.96F + 0.04F / 4) / pi;
  EXPECT_NEAR(draw(wall({}, DirectionalLight{.direction = {0, 0, -1}}), Camera{}).middle().g, nits, 1e-3 * nits);
  EXPECT_NEAR(draw(wall({}, PointLight{.position = {0, 0, -1}, .candela = 4}), Camera{}).middle().g, nits, 1e-3 * nits);
  // At half of its range a light keeps 1 - 1 / 16.
  EXPECT_NEAR(draw(wall({}, PointLight{.position = {0, 0, -1}, .candela = 4, .range = 4}), Camera{}).middle().g,
              nits * 15 / 16, 1e-3 * nits);
}

TEST(Shading, EveryKindOfLightOnEveryKindOfSurface) {
  const std::array<AnyLight, 4> lights{PointLight{{0.5F, 0.8F, -1}, {1, 0.6F, 0.3F}, 6},
                                       PointLight{{-1, 0, -2.8F}, glm::vec3(1), 1, 2},
                                       SpotLight{{1, 0, 0}, {-0.4F, 0.1F, -1}, {0.3F, 1, 1}, 30, 8, 0.1F, 0.4F},
                                       DirectionalLight{{0.3F, -0.2F, -1}, {1, 1, 0.5F}, 2}};
  for (const float metallic : {0.0F, 0.5F, 1.0F}) {
    for (const float roughness : {0.05F, 0.24F, 0.25F, 1.0F}) {
      for (const AnyLight& light : lights) {
        const Scene scene = wall({.base_color = {0.9F, 0.5F, 0.1F, 1},
                                  .metallic = metallic,
                                  .roughness = roughness,
                                  .emissive = {0, 0, 0.01F}},
                                 light);
        for (const Camera& camera : {Camera{}, look_at({-4, 0.3F, -2.6F}, {0, 0, -3})}) {
          EXPECT_TRUE(matches_cpu(draw(scene, camera, usual_size, {.exposure = 0.5F}), scene, camera, 5))
              << "metallic " << metallic << ", roughness " << roughness << ", light " << light.index();
        }
      }
    }
  }
}

TEST(Shading, FewLightsTakeAFixedLoopThatDropsNone) {
  Scene scene;
  add(scene, quad({0, 0, -3}, {3, 0, 0}, {0, 3, 0}));
  Random random(1);
  for (const std::uint32_t count : {1, 3, 16, 17}) {
    while (scene.lights.size() < count)
      ok(scene.lights.add(PointLight{random.within({{-1, -1, -2}, {1, 1, -1}}), random.color(), 1, 4}));
    EXPECT_TRUE(matches_cpu(draw(scene, Camera{}), scene, Camera{})) << count;
  }
}

TEST(Shading, ALightTouchesOnlyTheObjectsOfItsLayers) {
  Scene scene = wall(plain(), PointLight{.position = {0, 0, -1}, .color = {1, 0, 0}, .layers = 0b01});
  ok(scene.lights.add(PointLight{.position = {0, 0, -1}, .color = {0, 1, 0}, .range = 9, .layers = 0x8002}));
  Object object = scene.objects.slots()[0];
  for (const LayerMask layers : std::array<LayerMask, 4>{0, 0b01, 0x8000, 0b11}) {
    object.layers = layers;
    ok(scene.objects.set(scene.objects.handle_at(0), object));
    const glm::vec3 nits = draw(scene, Camera{}).middle();
    EXPECT_EQ(nits.r > 0, (layers & 0b01) != 0) << layers;
    EXPECT_EQ(nits.g > 0, (layers & 0x8002) != 0) << layers;
  }
}

TEST(Shading, MirroredAndStretchedObjectsAreLitOnTop) {
  Scene scene;
  add_idle_lights(scene.lights);
  ok(scene.lights.add(PointLight{.position = {0, 4, 0}, .candela = 20}));
  const glm::mat4 leaning = glm::rotate(glm::mat4(1), 0.4F, {0, 0, 1});
  add(scene, box({{0.2F, 0, -1}, {1.5F, 0.5F, 1}}), plain(), glm::scale(glm::mat4(1), {-1, 1, 1}));
  add(scene, box({{0.2F, 0, -1}, {1.5F, 0.5F, 1}}), plain(), glm::scale(glm::mat4(1), {1.5F, 0.4F, 1}) * leaning);
  const Camera camera = look_at({0, 3, 3}, {0, 0, 0});
  const Picture picture = draw(scene, camera);
  EXPECT_TRUE(matches_cpu(picture, scene, camera, 3));
  EXPECT_GT(picture.cropped({0, 0, 50, 67}).lit_share(), 0.1);
}

TEST(Shading, ASurfaceHasABackOnlyIfItIsDoubleSided) {
  Material material = plain();
  Scene scene = wall(material, PointLight{.position = {0, 0, -5}});
  const Camera behind = look_at({0, 0, -6}, {0, 0, 0});
  EXPECT_EQ(draw(scene, behind).lit_share(), 0);
  material.double_sided = true;
  set_material(scene, material);
  EXPECT_TRUE(is_near(draw(scene, behind).middle(),
                      draw(wall(plain(), PointLight{.position = {0, 0, -1}}), Camera{}).middle()));
}

TEST(Shading, AMeshWithoutNormalsIsFlat) {
  const Scene scene = wall(plain());
  Scene flat = scene;
  Mesh mesh = scene.meshes.slots()[0];
  mesh.normals.clear();
  ok(flat.meshes.set(flat.meshes.handle_at(0), mesh));
  EXPECT_TRUE(matches_cpu(draw(flat, Camera{}), scene, Camera{}));
}

TEST(Textures, MultiplyTheirFactorsInTheirOwnEncodings) {
  Scene scene = wall({});
  set_material(scene, {.base_color = {0.5F, 1, 1, 1},
                       .metallic = 0.8F,
                       .roughness = 0.9F,
                       .emissive = {2, 2, 0},
                       .base_color_texture = texel(scene, 200, 128, 90),
                       .metallic_roughness_texture = texel(scene, 9, 102, 153),
                       .occlusion_texture = texel(scene, 0, 0, 0),
                       .emissive_texture = texel(scene, 60, 0, 255)});
  const auto linear = [](glm::vec3 bytes) { return glm::convertSRGBToLinear(bytes / 255.0F); };
  const Scene factors = wall({.base_color = {linear({200, 128, 90}) * glm::vec3(0.5F, 1, 1), 1},
                              .metallic = 0.8F * 0.6F,
                              .roughness = 0.9F * 0.4F,
                              .emissive = linear({60, 0, 255}) * glm::vec3(2, 2, 0)});
  // Occlusion shuts out the ambient light, and no lamp's.
  EXPECT_TRUE(matches_cpu(draw(scene, Camera{}, usual_size, {.ambient_nits = 5}), factors, Camera{}, 7, 0.015));
}

TEST(Textures, EachOfFourUvSetsPicksItsOwnTexelAndCanBeMorphed) {
  Scene scene = wall({});
  Mesh mesh = scene.meshes.slots()[0];
  mesh.uv0.assign(4, {0.25F, 0.25F});
  mesh.uv1.assign(4, {0.75F, 0.25F});
  mesh.uv23.assign(4, {0.25F, 0.75F, 0.75F, 0.75F});
  mesh.morph_targets = {{.uv23 = std::vector(4, glm::vec4(0, 0, 0, -0.5F))}};
  ok(scene.meshes.set(scene.meshes.handle_at(0), mesh));
  const ImageHandle image =
      ok(scene.images.add({2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 255}}));
  const std::array<glm::vec3, 4> texels{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}}};
  for (std::uint8_t set = 0; set < 4; ++set) {
    set_material(scene, {.base_color_texture = {.image = image, .uv_set = set}, .unlit = true});
    EXPECT_TRUE(is_near(draw(scene, Camera{}).middle(), texels[set], 1e-2)) << int{set};
  }
  Object object = scene.objects.slots()[0];
  object.pose = ok(scene.poses.add({.morph_weights = {1}}));
  ok(scene.objects.set(scene.objects.handle_at(0), object));
  EXPECT_TRUE(is_near(draw(scene, Camera{}).middle(), texels[1], 1e-2));
}

TEST(Textures, ANormalMapTiltsAlikeWithAndWithoutTangents) {
  Scene scene = wall({});
  set_material(scene, {.normal_texture = texel(scene, 191, 223, 204)});
  const glm::vec3 tilted = glm::normalize(glm::vec3(191, 223, 204) / 127.5F - 1.0F);
  EXPECT_TRUE(is_near(draw(scene, Camera{}, usual_size, {.show = Show::normals}).middle(), tilted, 2e-3));
  Mesh mesh = scene.meshes.slots()[0];
  mesh.tangents.assign(4, {1, 0, 0, 1});
  ok(scene.meshes.set(scene.meshes.handle_at(0), mesh));
  EXPECT_TRUE(is_near(draw(scene, Camera{}, usual_size, {.show = Show::normals}).middle(), tilted, 2e-3));
}

TEST(Textures, FromAfarAverageInLinearLightAlsoWhenTooLargeForTheDevice) {
  for (const glm::uvec2 size : {glm::uvec2(512), glm::uvec2(16'384, 2)}) {
    Image stripes{size.x, size.y};
    for (std::uint32_t i = 0; i < size.x * size.y; ++i)
      stripes.rgba.insert(stripes.rgba.end(), 4, i % 2 == 0 ? 0 : 255);
    Scene scene = wall({});
    set_material(scene, {.base_color_texture = {ok(scene.images.add(stripes))}, .unlit = true});
    for (const glm::vec3 pixel : draw(scene, Camera{}, {16, 16}).pixels) ASSERT_NEAR(pixel.g, 0.5, 0.02) << size.x;
  }
}

TEST(Views, ShowDepthInMetresAndIlluminanceInLux) {
  const Scene scene = wall(plain(), PointLight{.position = {0, 0, -1}, .candela = 4e6F});
  EXPECT_NEAR(draw(scene, Camera{}, usual_size, {.show = Show::depth}).at(30, 5).r, 3, 3e-3);
  EXPECT_NEAR(draw(scene, Camera{}, usual_size, {.show = Show::illuminance}).middle().r, 1e6, 1e3);
}

}  // namespace
}  // namespace farol::test
