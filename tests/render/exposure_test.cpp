// Automatic exposure, and unlit surfaces in an exposed picture.

#include "core/expectations.hpp"
#include "support/pictures.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

const glm::vec3 orange(0.9F, 0.4F, 0.1F);
const RendererOptions no_prepass{.prepass = false};

struct Exposed {
  Picture picture;
  float exposure = 0;

  [[nodiscard]] glm::vec3 left() const { return picture.at(35, 33); }
  [[nodiscard]] glm::vec3 right() const { return picture.at(65, 33); }
};

/// Without tone mapping.
Exposed expose(const Scene& scene, DrawOptions options = {}, const RendererOptions& renderer = one_sample) {
  options.tone_mapper = ToneMapper::none;
  Exposed exposed{
      draw_into(WGPUTextureFormat_RGBA32Float, shared_renderer(renderer), scene, Camera{}, usual_size, options)};
  shared_renderer(renderer).read_exposure([&](float read) { exposed.exposure = read; });
  ok(device().wait());
  return exposed;
}

Mesh wall(float z = -3) { return quad({0, 0, z}, {9, 0, 0}, {0, 9, 0}); }
Mesh left_half(float z = -3) { return quad({-9, 0, z}, {9, 0, 0}, {0, 9, 0}); }
Mesh right_half(float z = -3) { return quad({9, 0, z}, {9, 0, 0}, {0, 9, 0}); }
Mesh square(float half_size, float z) { return quad({0, 0, z}, {half_size, 0, 0}, {0, half_size, 0}); }

Material unlit(AlphaMode mode = AlphaMode::opaque, float alpha = 1) {
  return {.base_color = {orange, alpha}, .alpha_mode = mode, .unlit = true};
}

Scene scene_of(Mesh mesh, const Material& material = plain()) {
  Scene scene;
  add_idle_lights(scene.lights);
  add(scene, std::move(mesh), material);
  return scene;
}

Scene with_sun(Scene scene, float lux) {
  ok(scene.lights.add(DirectionalLight{.direction = {0.8F, 0, -1}, .lux = lux}));
  return scene;
}

/// A pool of 100 lux in the middle of a wall.
Scene spotlit(float angle) {
  Scene scene = scene_of(wall());
  ok(scene.lights.add(
      SpotLight{.direction = {0, 0, -1}, .candela = 900, .inner_angle = 0.7F * angle, .outer_angle = angle}));
  return scene;
}

TEST(Metering, ANegligibleLightLeavesASpotlitSubjectAsItIs) {
  for (const RendererOptions& renderer : {one_sample, no_prepass}) {
    for (const float angle : {0.04F, 0.1F, 0.3F}) {
      const Exposed alone = expose(spotlit(angle), {}, renderer);
      EXPECT_NEAR(alone.picture.middle().g, 0.25, 0.1);
      for (const float lux : {1e-9F, 1e-4F, 0.05F}) {
        SCOPED_TRACE(testing::Message() << "a cone of " << angle << " and " << lux << " lux");
        const Exposed sunlit = expose(with_sun(spotlit(angle), lux), {}, renderer);
        EXPECT_TRUE(is_near(sunlit.picture.middle(), alone.picture.middle(), 0.01));
        const Exposed ambient = expose(spotlit(angle), {.ambient_nits = lux / 4}, renderer);
        EXPECT_TRUE(is_near(ambient.picture.middle(), alone.picture.middle(), 0.01));
      }
    }
  }
}

TEST(Metering, ANegligibleLightLeavesAmbientLightAndEmissionAsTheyAre) {
  const Scene white = scene_of(wall(), plain(glm::vec3(0.7F)));
  EXPECT_NEAR(expose(white, {.ambient_nits = 50}).exposure, 0.02, 1e-4);
  EXPECT_NEAR(expose(with_sun(white, 0.1F), {.ambient_nits = 50}).exposure, 0.02, 1e-4);

  Scene sign = scene_of(wall());
  add(sign, square(0.4F, -2), {.roughness = 0.6F, .emissive = 200.0F * orange});
  for (const Exposed& exposed : {expose(sign), expose(with_sun(sign, 1e-3F)), expose(with_sun(sign, 1e-9F)),
                                 expose(sign, {.ambient_nits = 1e-3F})}) {
    EXPECT_TRUE(is_near(exposed.picture.middle(), orange / orange.r, 0.01));
  }
}

TEST(Metering, FollowsARisingLightWithoutALeap) {
  // The light doubles at each step, from negligible to all that matters. On the way, the exposure of a spotlit wall
  // must rise some fiftyfold to show the rest of the wall, which may not happen at once.
  const auto expect_smooth = [](const auto& expose_at) {
    float lux = 0.01F;
    float last = expose_at(lux).exposure;
    for (int step = 0; step < 18; ++step) {
      lux *= 2;
      const float exposure = expose_at(lux).exposure;
      EXPECT_LT(std::max(exposure / last, last / exposure), 8) << lux << " lux";
      last = exposure;
    }
  };
  expect_smooth([](float lux) { return expose(with_sun(spotlit(0.15F), lux)); });
  expect_smooth([](float lux) { return expose(spotlit(0.15F), {.ambient_nits = lux / 4}); });
  expect_smooth([](float lux) { return expose(with_sun(scene_of(wall()), lux), {.ambient_nits = 1}); });
  const Scene glowing = scene_of(wall(), {.metallic = 0, .roughness = 0.6F, .emissive = glm::vec3(5)});
  expect_smooth([&](float lux) { return expose(with_sun(glowing, lux)); });
}

TEST(Metering, ALampInViewLeavesItsRoomVisible) {
  Scene room = with_sun(scene_of(wall()), 10);
  const float without = expose(room).exposure;
  add(room, square(0.1F, -2), {.roughness = 0.6F, .emissive = glm::vec3(2e4F)});
  EXPECT_NEAR(expose(room).exposure / without, 0.9, 0.1);
}

TEST(Metering, APolishedNeighbourDoesNotBurnOutAMatteSurface) {
  Scene scene = with_sun(scene_of(right_half()), 500);
  const float alone = expose(scene).exposure;
  add(scene, left_half(), {.metallic = 1, .roughness = 0});
  EXPECT_NEAR(expose(scene).exposure / alone, 1, 0.2) << "the rim of the highlight counts";
}

TEST(UnlitSurfaces, KeepTheirColourAndLeaveTheExposureUnderAnySun) {
  for (const RendererOptions& renderer : {one_sample, no_prepass, RendererOptions{}}) {
    for (const float lux : {1e-5F, 683.0F, 1e8F}) {
      for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::mask, AlphaMode::blend}) {
        Scene scene = with_sun(scene_of(right_half()), lux);
        const Exposed without = expose(scene, {}, renderer);
        add(scene, left_half(), unlit(mode));
        const Exposed automatic = expose(scene, {}, renderer);
        EXPECT_TRUE(is_near(automatic.left(), orange, 2e-3)) << lux;
        EXPECT_NEAR(automatic.exposure / without.exposure, 1, 0.01) << lux;
        EXPECT_TRUE(is_same(expose(scene, {.exposure = automatic.exposure}, renderer).picture, automatic.picture));
      }
    }
  }
}

TEST(UnlitSurfaces, BlendWithLitOnesInEitherOrder) {
  for (const RendererOptions& renderer : {one_sample, no_prepass}) {
    Scene scene = with_sun(scene_of(wall()), 1e4F);
    const Exposed bare = expose(scene, {}, renderer);
    add(scene, wall(-2), unlit(AlphaMode::blend, 0.5F));
    const Exposed veiled = expose(scene, {}, renderer);
    EXPECT_TRUE(is_near(veiled.right(), 0.5F * (orange + bare.right()), 2e-3));

    // A lit veil is metered too.
    Scene smoke = with_sun(scene_of(wall(-2), glass({0.8F, 0.8F, 0.8F, 0.5F})), 1e4F);
    const Exposed alone = expose(smoke, {}, renderer);
    add(smoke, wall(-2.5F), unlit(AlphaMode::blend, 0.5F));
    EXPECT_TRUE(is_near(expose(smoke, {}, renderer).right(), alone.right() + 0.25F * orange, 2e-3));
  }
}

TEST(UnlitSurfaces, KeepTheirColourBehindGlass) {
  const Material clear{.metallic = 0, .roughness = 0, .transmission = {.strength = 1}};
  for (const RendererOptions& renderer : {one_sample, no_prepass}) {
    for (const float lux : {0.01F, 1e5F}) {
      Scene scene = with_sun(scene_of(left_half(), unlit()), lux);
      add(scene, wall(-2), clear);
      // The pane reflects 4%.
      EXPECT_TRUE(is_near(expose(scene, {}, renderer).left(), 0.96F * orange, 0.01)) << lux;
      add(scene, right_half());
      const Exposed beside_lit = expose(scene, {}, renderer);
      EXPECT_TRUE(is_near(beside_lit.left(), 0.96F * orange, 0.01)) << lux;
      EXPECT_NEAR(beside_lit.right().g, 0.18, 0.02) << lux;
    }
  }
}

TEST(UnlitSurfaces, BloomAsTheyAreShownAndAreLuminanceInLinearOutput) {
  Scene scene = with_sun(scene_of(right_half()), 1e3F);
  add(scene, left_half(), unlit());
  EXPECT_TRUE(is_near(expose(scene, {.bloom = 0.1F}).picture.at(10, 33), orange, 0.01));
  EXPECT_TRUE(is_near(expose(scene, {.exposure = 4.0F, .linear_output = true}).left(), 4.0F * orange, 4e-3));
  const Exposed linear = expose(scene, {.linear_output = true});
  EXPECT_TRUE(is_near(linear.left() / linear.exposure, orange, 2e-3));
  EXPECT_FLOAT_EQ(linear.exposure, expose(scene).exposure);
}

TEST(UnlitSurfaces, AreTheSameInStrips) {
  Scene scene = with_sun(scene_of(right_half()), 1e3F);
  add(scene, left_half(), unlit());
  const Owned<WGPUTexture> target = ok(device().make_target(usual_size.x, usual_size.y, WGPUTextureFormat_RGBA32Float));
  for (const bool has_veil : {false, true}) {
    if (has_veil) add(scene, square(0.5F, -2), glass({0, 0, 1, 0.5F}));
    for (const Strip strip : {Strip{0, 20}, Strip{20, 30}, Strip{50, 17}}) {
      run([&](WGPUCommandEncoder encoder) {
        ok(shared_renderer().draw(encoder, scene, Camera{}, {target.get()},
                                  {.tone_mapper = ToneMapper::none, .strip = strip}));
      });
    }
    EXPECT_TRUE(is_same(read_picture(target.get()), expose(scene).picture));
  }
}

TEST(UnlitSurfaces, LinesAndPointsWithoutNormalsAddTheirEmission) {
  const Material material{.base_color = {0.5F, 0, 0, 1}, .emissive = {0, 0.25F, 0}};
  for (const Mesh& mesh : {Mesh{.topology = Topology::lines, .positions = {{-1, 0, -2}, {1, 0, -2}}},
                           Mesh{.topology = Topology::points, .positions = {{0, 0, -2}}}}) {
    Scene scene = scene_of(mesh, material);
    EXPECT_TRUE(is_near(draw(scene, Camera{}).middle(), {0.5F, 0.25F, 0}, 1e-3));
    EXPECT_TRUE(is_near(expose(scene).picture.middle(), {0.5F, 0.25F, 0}, 1e-3));
    add(scene, wall());
    EXPECT_TRUE(is_near(expose(with_sun(scene, 1e4F)).picture.middle(), {0.5F, 0.25F, 0}, 1e-3));

    Material declared_unlit = material;
    declared_unlit.unlit = true;
    EXPECT_TRUE(is_near(draw(scene_of(mesh, declared_unlit), Camera{}).middle(), {0.5F, 0, 0}, 1e-3));
  }
}

}  // namespace
}  // namespace farol::test
