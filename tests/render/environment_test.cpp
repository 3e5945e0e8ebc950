// Light from far away, backgrounds, and the exposure and dither that follow.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/constants.hpp>

#include "core/expectations.hpp"
#include "support/pictures.hpp"
#include "support/reference.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

using NitsTowards = std::function<glm::vec3(glm::vec3)>;

std::shared_ptr<const HdrImage> environment_of(const NitsTowards& nits_towards) {
  HdrImage image{.width = 128, .height = 64};
  for (std::uint32_t y = 0; y < image.height; ++y) {
    for (std::uint32_t x = 0; x < image.width; ++x) {
      const glm::vec2 angles = glm::pi<float>() * (glm::vec2(x, y) - glm::vec2(63.5F, 31.5F)) / 64.0F;
      const glm::vec3 nits = nits_towards(
          {std::cos(angles.x) * std::cos(angles.y), -std::sin(angles.y), std::sin(angles.x) * std::cos(angles.y)});
      image.rgba.insert(image.rgba.end(), {nits.r, nits.g, nits.b, 1});
    }
  }
  return std::make_shared<HdrImage>(std::move(image));
}

/// Red grows towards +X, green towards +Y and blue towards +Z.
glm::vec3 compass(glm::vec3 direction) { return 1.0F + direction; }

/// A floor that the default camera sees from straight above to nearly edge-on.
Scene slope_of(const Material& material) {
  Scene scene;
  add(scene, quad({0, 0, -1}, {400, 0, 0}, {0, 400, -800}), material);
  return scene;
}

Scene wall_of(const Material& material, float half_size = 9) {
  Scene scene;
  add(scene, quad({0, 0, -3}, {half_size, 0, 0}, {0, half_size, 0}), material);
  return scene;
}

TEST(Environment, WhiteThingsVanishInAFurnace) {
  const auto environment = environment_of([](glm::vec3) { return glm::vec3(3); });
  for (const float roughness : {0.0F, 0.2F, 1.0F}) {
    for (const float metallic : {0.01F, 0.5F, 1.0F}) {
      Scene scene = slope_of({.metallic = metallic, .roughness = roughness});
      scene.environment = environment;
      const Picture picture =
          draw(scene, Camera{}, usual_size, {.ambient_nits = 2, .background = Background::environment});
      EXPECT_TRUE(is_same(picture, {usual_size, std::vector(picture.pixels.size(), glm::vec3(5))}))
          << roughness << ", " << metallic;
    }
  }
}

TEST(Environment, AmbientLightOnABlackSurfaceIsTheIntegralOfItsBrdf) {
  const Scene scene = slope_of(plain(glm::vec3(0)));
  // Lights of equal solid angle, on a Fibonacci spiral.
  LightSet sky;
  constexpr int count = 4000;
  for (int i = 0; i < count; ++i) {
    const float y = 1 - (2 * static_cast<float>(i) + 1) / count;
    const glm::vec2 across = std::sqrt(1 - y * y) * glm::vec2(std::cos(2.399963 * i), std::sin(2.399963 * i));
    ok(sky.add(DirectionalLight{.direction = {across.x, y, across.y}, .lux = 4 * glm::pi<float>() / count}));
  }
  const Picture picture = draw(scene, Camera{}, usual_size, {.ambient_nits = 1});
  for (const std::uint32_t y : {5, 33, 66}) {
    const double expected = shade(cast_ray(scene, Camera{}, usual_size, {50, y}).value_or(Hit{}), sky).g;
    EXPECT_NEAR(picture.at(50, y).g / expected, 1, 0.03) << "row " << y;
  }
}

TEST(Environment, EnvironmentLiesTheRightWayRoundInBackgroundMirrorAndDiffuseLight) {
  const auto environment = environment_of(compass);
  for (const glm::vec3 way : {glm::vec3(0.8F, 0.36F, 0.48F),
                              {-0.36F, 0.8F, -0.48F},
                              {0.48F, -0.36F, 0.8F},
                              {-0.8F, -0.48F, 0.36F},
                              {0.36F, -0.8F, -0.48F},
                              {0.36F, 0.48F, -0.8F}}) {
    const Camera camera = look_at(glm::vec3(0), way);
    Scene scene{.environment = environment};
    EXPECT_TRUE(
        is_near(draw(scene, camera, usual_size, {.background = Background::environment}).middle(), compass(way), 0.01));

    add(scene, quad({0, 0, -3}, {9, 0, 0}, {0, 9, 0}), {.metallic = 1, .roughness = 0}, camera.world_from_view);
    EXPECT_TRUE(is_near(draw(scene, camera).middle(), compass(-way), 0.01));
    // The cosine lobe keeps two thirds of a linear gradient.
    EXPECT_TRUE(is_near(
        draw(scene, camera, usual_size, {.show = Show::illuminance}).middle(),
        glm::vec3(glm::pi<float>() * glm::dot(compass(-way * 2.0F / 3.0F), {0.2126F, 0.7152F, 0.0722F})), 0.04));
  }
}

TEST(Environment, ASmallSunGivesItsWholeLight) {
  HdrImage image{.width = 1024, .height = 512, .rgba = std::vector<float>(std::size_t{4} * 1024 * 512)};
  // One pixel at +Z, which covers (pi / 512)² steradians and so gives 1000 lux.
  std::fill_n(image.rgba.begin() + std::ptrdiff_t{4} * (256 * 1024 + 768), 3,
              1000 / std::pow(glm::pi<float>() / 512, 2.0F));
  Scene scene = wall_of({.metallic = 1, .roughness = 0});
  scene.environment = std::make_shared<HdrImage>(std::move(image));
  EXPECT_NEAR(draw(scene, Camera{}, usual_size, {.show = Show::illuminance}).middle().g, 1000, 80);
}

TEST(Environment, BadEnvironmentIsAnError) {
  const Scene scene{.environment = std::make_shared<HdrImage>(HdrImage{.width = 2, .height = 1})};
  const Status warmed =
      device().submit([&](WGPUCommandEncoder encoder) { return shared_renderer().warm(encoder, scene); });
  ASSERT_FALSE(warmed);
  EXPECT_EQ(warmed.error().message, "environment: 0 values are not 4 for each of its 2x1 pixels");
}

glm::vec3 exposed(const Scene& scene) {
  return draw_into(WGPUTextureFormat_RGBA32Float, shared_renderer(), scene, Camera{}, usual_size,
                   {.tone_mapper = ToneMapper::none})
      .middle();
}

TEST(AutomaticExposure, KeepsAModelsShadeInAnEnvironmentOfAnyBrightness) {
  for (const float nits : {1e-7F, 1e9F}) {
    Scene scene = wall_of(plain(glm::vec3(0.7F)));
    scene.environment = environment_of([&](glm::vec3) { return glm::vec3(nits); });
    EXPECT_NEAR(exposed(scene).g, 0.71, 0.01) << nits;
  }
}

TEST(AutomaticExposure, ShowsUnlitAndGlowingModelsInTheirColours) {
  const glm::vec3 color(0.9F, 0.5F, 0.1F);
  Scene unlit = wall_of({.base_color = {color, 1}, .unlit = true});
  add_idle_lights(unlit.lights);
  EXPECT_TRUE(is_near(exposed(unlit), color, 2e-3));
  EXPECT_TRUE(is_near(exposed(wall_of({.emissive = 5000.0F * color})), color / color.r, 2e-3));
}

TEST(Background, TransparentHasStraightAlphaInEightBitsAndPremultipliedInFloats) {
  const Scene scene = wall_of({.base_color = {1, 0.2F, 0, 0.4F}, .alpha_mode = AlphaMode::blend, .unlit = true}, 0.5F);
  const auto texels = [&](WGPUTextureFormat format) {
    const Owned<WGPUTexture> target = ok(device().make_target(9, 1, format));
    ok(device().submit([&](WGPUCommandEncoder encoder) {
      return shared_renderer().draw(
          encoder, scene, Camera{}, {target.get()},
          {.exposure = 1.0F, .tone_mapper = ToneMapper::none, .background = Background::transparent, .dither = false});
    }));
    return ok(device().read(target.get()));
  };
  const std::vector<std::uint8_t> bytes = texels(WGPUTextureFormat_RGBA8Unorm);
  EXPECT_EQ(std::vector(bytes.begin() + 12, bytes.begin() + 20),
            std::vector<std::uint8_t>({0, 0, 0, 0, 255, 124, 0, 102}));
  glm::vec4 middle;
  std::memcpy(&middle.x, &texels(WGPUTextureFormat_RGBA32Float)[4 * sizeof middle], sizeof middle);
  EXPECT_LT(glm::distance(middle, {0.4F, 0.08F, 0, 0.4F}), 1e-3);
}

TEST(Dither, KeepsTheMeanWithinTwoNeighbouringStepsAndLeavesBlackAndWhite) {
  const glm::vec3 color(0, glm::convertSRGBToLinear(glm::vec3(100.3F / 255)).g, 1);
  const Scene scene = wall_of({.base_color = {color, 1}, .unlit = true});
  for (const WGPUTextureFormat format : {WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_RGBA8UnormSrgb}) {
    const Picture picture = draw_into(format, shared_renderer(), scene, Camera{}, usual_size,
                                      {.exposure = 1.0F, .tone_mapper = ToneMapper::none});
    EXPECT_NEAR(picture.mean().g, 100.3, 0.06);
    EXPECT_EQ(std::ranges::count(picture.pixels, glm::vec3(0, 100, 255)) +
                  std::ranges::count(picture.pixels, glm::vec3(0, 101, 255)),
              std::ssize(picture.pixels));
  }
}

}  // namespace
}  // namespace farol::test
