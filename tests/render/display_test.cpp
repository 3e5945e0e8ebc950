// From luminance to the screen.

#include <glm/gtc/color_space.hpp>

#include "core/expectations.hpp"
#include "support/pictures.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

Picture display(const Scene& scene, const DrawOptions& options, const RendererOptions& renderer = one_sample,
                WGPUTextureFormat format = WGPUTextureFormat_RGBA32Float) {
  return draw_into(format, shared_renderer(renderer), scene, Camera{}, usual_size, options);
}

Scene glowing(glm::vec3 nits, Mesh mesh = quad({0, 0, -3}, {9, 0, 0}, {0, 9, 0})) {
  Scene scene;
  add_idle_lights(scene.lights);
  add(scene, std::move(mesh), {.roughness = 0.6F, .emissive = nits});
  return scene;
}

glm::vec3 tone_mapped(glm::vec3 nits, ToneMapper tone_mapper) {
  return display(glowing(nits), {.exposure = 1.0F, .tone_mapper = tone_mapper}).middle();
}

TEST(ToneMappers, GiveTheValuesOfTheirFormulas) {
  EXPECT_TRUE(is_near(tone_mapped({0.25F, 3, 0}, ToneMapper::none), {0.25F, 1, 0}, 1e-3));
  // Below its knee, neutral only takes away the 4% of a dielectric's highlight.
  EXPECT_TRUE(is_near(tone_mapped({0.6F, 0.3F, 0.1F}, ToneMapper::neutral), {0.56F, 0.26F, 0.06F}, 1e-3));
  EXPECT_TRUE(is_near(tone_mapped({2, 1, 0.5F}, ToneMapper::neutral), {0.96F, 0.534F, 0.321F}, 2e-3));
  // Both of ACES's matrices keep greys, so this is Hill's curve at 0.18 / 0.6.
  EXPECT_TRUE(is_near(tone_mapped(glm::vec3(0.18F), ToneMapper::aces), glm::vec3(0.2131F), 1e-3));
  EXPECT_TRUE(is_near(tone_mapped(glm::vec3(0.18F), ToneMapper::agx), glm::vec3(0.2145F), 2e-3));
}

TEST(Display, EightBitTargetsAreSrgbWhetherOrNotTheyCanBeStoredTo) {
  const glm::vec3 nits(0.002F, 0.2F, 0.9F);
  for (const WGPUTextureFormat format : {WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_RGBA8UnormSrgb}) {
    const Picture picture =
        display(glowing(nits), {.exposure = 1.0F, .tone_mapper = ToneMapper::none}, one_sample, format);
    EXPECT_TRUE(is_near(picture.mean(), 255.0F * glm::convertLinearToSRGB(nits), 0.6));
  }
}

TEST(Display, MsaaSmoothsEvenAVeryBrightEdge) {
  // The edge runs through the middle of the middle column.
  const Scene scene = glowing(glm::vec3(1000), quad({-9, 0, -3}, {9, 0, 0}, {0, 9, 0}));
  EXPECT_NEAR(display(scene, {.exposure = 1.0F, .tone_mapper = ToneMapper::none}, {}).middle().g, 0.5, 1e-3);
  EXPECT_NEAR(draw(shared_renderer({}), scene, Camera{}).middle().g, 500, 0.5);
}

TEST(Display, BloomScattersLightAndMakesNone) {
  const Scene lamp = glowing(glm::vec3(0.9F), quad({0, 0, -3}, {0.2F, 0, 0}, {0, 0.2F, 0}));
  const Picture sharp = display(lamp, {.exposure = 1.0F, .tone_mapper = ToneMapper::none});
  const Picture bloomed = display(lamp, {.exposure = 1.0F, .tone_mapper = ToneMapper::none, .bloom = 0.5F});
  EXPECT_EQ(sharp.at(58, 33).g, 0);
  EXPECT_GT(bloomed.at(58, 33).g, 0.005);
  EXPECT_NEAR(bloomed.at(58, 33).g / bloomed.at(42, 33).g, 1, 0.25);
  EXPECT_NEAR(bloomed.mean().g / sharp.mean().g, 1, 0.02);
}

TEST(Exposure, IsRightInTheFirstFrameAtAnyBrightness) {
  for (const RendererOptions& options : {one_sample, RendererOptions{.prepass = false}}) {
    std::optional<Picture> first;
    for (const float candela : {1.0F, 1e9F, 1e-8F}) {
      Scene scene = glowing(glm::vec3(0));
      scene.lights = {};
      for (int i = 0; i < 20; ++i)
        ok(scene.lights.add(PointLight{{i % 5 - 2, i / 5 - 1, -2}, glm::vec3(1), candela, 3}));
      const Picture picture = display(scene, {.tone_mapper = ToneMapper::none}, options);
      EXPECT_NEAR(picture.mean().g, 0.2, 0.05) << candela;
      if (!first) first = picture;
      EXPECT_TRUE(is_same(picture, *first)) << candela;
    }
  }
}

TEST(Exposure, ReportsTheFactorThatGivesTheSamePicture) {
  Scene scene = glowing(glm::vec3(0));
  ok(scene.lights.add(
      SpotLight{.position = {0.2F, 0, 0}, .direction = {0, 0, -1}, .candela = 3e6F, .outer_angle = 0.04F}));
  const Picture automatic = display(scene, {});
  EXPECT_GT(automatic.at(55, 33).g, 0.1);
  EXPECT_LT(automatic.at(55, 33).g, 0.9);
  float exposure = 0;
  shared_renderer().read_exposure([&](float read) { exposure = read; });
  ok(device().wait());
  EXPECT_TRUE(is_near(display(scene, {.exposure = exposure}).at(55, 33), automatic.at(55, 33), 1e-3));
}

}  // namespace
}  // namespace farol::test
