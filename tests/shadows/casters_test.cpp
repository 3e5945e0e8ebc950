// What casts and receives a shadow, and in which configurations.

#include <glm/gtc/matrix_transform.hpp>

#include "scene/bent_mesh.hpp"
#include "shadows/yard.hpp"

namespace farol::test {
namespace {

/// A wall that fills the view, lit from beside the camera. Casters go behind the camera, at z = 2.
class Casters : public testing::Test {
 protected:
  Casters() : wall(add(scene, quad({0, 0, -4}, {9, 0, 0}, {0, 9, 0}))), lamp(ok(scene.lights.add(lamp_at_rest))) {}

  static Mesh screen() { return quad({0.2F, 0, 2}, {0.5F, 0, 0}, {0, 0.4F, 0}); }
  [[nodiscard]] Picture shadowed() const { return draw_shadowed(scene, {}); }
  [[nodiscard]] Picture unshadowed() const { return draw(shared_renderer(small_maps), scene, {}); }

  void edit(ObjectHandle handle, const std::function<void(Object&)>& change) {
    Object object = *scene.objects.find(handle);
    change(object);
    ok(scene.objects.set(handle, object));
  }

  const PointLight lamp_at_rest{.position = {0, 0, 5}, .candela = 100};
  Scene scene;
  ObjectHandle wall;
  LightHandle lamp;
};

TEST_F(Casters, FollowTheSwitchesOfLightsAndObjects) {
  const ObjectHandle caster = add(scene, screen());
  EXPECT_TRUE(matches_ray_cast(shadowed(), scene, {}));

  PointLight light = lamp_at_rest;
  light.casts_shadow = false;
  ok(scene.lights.set(lamp, light));
  EXPECT_TRUE(is_same(shadowed(), unshadowed()));
  ok(scene.lights.set(lamp, lamp_at_rest));

  edit(caster, [](Object& object) { object.casts_shadow = false; });
  EXPECT_TRUE(is_same(shadowed(), unshadowed()));
  edit(caster, [](Object& object) { object.casts_shadow = true; });

  edit(wall, [](Object& object) { object.receives_shadow = false; });
  EXPECT_TRUE(is_same(shadowed(), unshadowed()));
  edit(wall, [](Object& object) { object.receives_shadow = true; });
  EXPECT_TRUE(matches_ray_cast(shadowed(), scene, {}));
}

TEST_F(Casters, BlockOnlyTheLightsThatTouchThem) {
  edit(add(scene, screen()), [](Object& object) { object.layers = 1; });
  PointLight light = lamp_at_rest;
  light.layers = 2;
  ok(scene.lights.set(lamp, light));
  EXPECT_TRUE(is_same(shadowed(), unshadowed()));
  light.layers = 3;
  ok(scene.lights.set(lamp, light));
  EXPECT_TRUE(matches_ray_cast(shadowed(), scene, {}));
}

TEST_F(Casters, AreNeitherBlendedNorTransmissive) {
  const Mesh shade = box({{-0.3F, -0.3F, 4.7F}, {0.3F, 0.3F, 5.3F}});
  add(scene, shade, glass({1, 1, 1, 0.9F}));
  add(scene, shade, glass(glm::vec4(1)));
  add(scene, shade, {.transmission = {.strength = 1}});
  EXPECT_EQ(shadowed().lit_share(), 1);
  EXPECT_TRUE(is_same(shadowed(), unshadowed()));
  add(scene, shade);
  EXPECT_EQ(shadowed().lit_share(), 0);
}

TEST_F(Casters, LetLightThroughTheHolesOfAMask) {
  Scene left_half = scene;
  add(left_half, quad({-0.05F, 0, 2}, {0.25F, 0, 0}, {0, 0.4F, 0}));
  const ImageHandle image = ok(scene.images.add({2, 1, {255, 255, 255, 255, 255, 255, 255, 0}}));
  const Sampler sharp{.magnify = Filter::nearest};
  const ObjectHandle caster =
      add(scene, screen(), {.base_color_texture = {image, sharp}, .alpha_mode = AlphaMode::mask});
  EXPECT_TRUE(matches_ray_cast(shadowed(), left_half, {}));
  EXPECT_TRUE(matches_rays_by_pixel(draw_by_rays(scene, {}), left_half, {}));

  const Shader by_position{R"(fn material_surface(point: SurfacePoint, given: Surface) -> Surface {
    var surface = given;
    surface.alpha = step(point.position.x, 0.2);
    return surface;
  })"};
  ok(scene.materials.set(scene.objects.find(caster)->material, {.alpha_mode = AlphaMode::mask, .shader = by_position}));
  EXPECT_TRUE(matches_ray_cast(shadowed(), left_half, {}));
  EXPECT_TRUE(matches_rays_by_pixel(draw_by_rays(scene, {}), left_half, {}));

  // The mask stays where it is in the world when its object moves.
  edit(caster, [](Object& object) { object.world_from_mesh[3].x = -0.6F; });
  Scene whole = scene;
  ok(whole.materials.set(whole.objects.find(caster)->material, plain()));
  EXPECT_TRUE(matches_rays_by_pixel(draw_by_rays(scene, {}), whole, {}));
}

TEST_F(Casters, AreSkinnedMorphedAndInstanced) {
  const MeshHandle mesh = ok(scene.meshes.add(ribbon(8)));
  const MaterialHandle material = ok(scene.materials.add(plain()));
  const PoseHandle pose = ok(scene.poses.add(bent(0.2F)));
  for (const float x : {-0.6F, 0.0F, 0.6F}) {
    const glm::mat4 place = glm::scale(glm::translate(glm::mat4(1), {x, 0, 2}), {x < 0 ? -0.3F : 0.3F, 0.4F, 0.3F});
    ok(scene.objects.add({mesh, material, place, all_layers, x == 0 ? PoseHandle() : pose}));
  }
  EXPECT_TRUE(matches_ray_cast(shadowed(), scene, {}));
  ok(scene.poses.set(pose, bent(0.9F)));
  EXPECT_TRUE(matches_rays_by_pixel(draw_by_rays(scene, {}), scene, {}));
  EXPECT_TRUE(matches_ray_cast(shadowed(), scene, {}));
}

TEST(Shadows, OfOneLargeMeshAreThoseOfItsPieces) {
  const glm::mat4 place = glm::scale(glm::rotate(glm::mat4(1), 0.5F, {0, 1, 0}), {-1, 0.8F, 1.2F});
  Scene pieces;
  Mesh merged;
  Random random(6);
  for (int i = 0; i < 150; ++i) {
    const glm::vec3 corner = random.within({{-8, 0, -8}, {8, 2, 8}});
    const Mesh piece = box({corner, corner + 0.6F});
    for (const std::uint32_t index : piece.indices) {
      merged.positions.push_back(piece.positions[index]);
      merged.normals.push_back(piece.normals[index]);
    }
    add(pieces, piece, plain(), place);
  }
  Scene whole;
  add(whole, merged, plain(), place);
  for (Scene* scene : {&pieces, &whole}) {
    add(*scene, floor(12));
    add_lamps(*scene, 100);
  }
  const Picture expected = draw_shadowed(pieces, over_yard());
  EXPECT_FALSE(is_nearly_same(draw(shared_renderer(small_maps), pieces, over_yard()), expected));
  EXPECT_TRUE(is_nearly_same(draw_shadowed(whole, over_yard()), expected));
}

TEST_F(Casters, ShadeEveryKindOfSurface) {
  const Shader flat{R"(fn material_response(light: IncidentLight, point: SurfacePoint, surface: Surface) -> vec3f {
    return light.lux;
  })"};
  add(scene, screen());
  const MaterialHandle material = scene.objects.find(wall)->material;
  for (const Material& kind : {glass({1, 1, 1, 0.5F}), Material{.clearcoat = {.strength = 1}},
                               Material{.transmission = {.strength = 0.5F}}, Material{.shader = flat}}) {
    ok(scene.materials.set(material, kind));
    const Picture picture = shadowed();
    EXPECT_EQ(picture.middle(), glm::vec3(0));
    EXPECT_TRUE(is_same(picture.cropped({0, 0, 25, 67}), unshadowed().cropped({0, 0, 25, 67})));
  }
}

TEST_F(Casters, DoNotShadeTheirOwnTranslucentSide) {
  const Shader glow{R"(fn material_response(light: IncidentLight, point: SurfacePoint, surface: Surface) -> vec3f {
    return light.lux;
  })"};
  ok(scene.materials.set(scene.objects.find(wall)->material, {.shader = glow}));
  ok(scene.lights.set(lamp, PointLight{.position = {1, 0, -6}}));
  EXPECT_EQ(shadowed().lit_share(), 1);
  EXPECT_TRUE(is_same(shadowed(), unshadowed()));
}

TEST_F(Casters, DimWhatTheProbeFinds) {
  add(scene, screen());
  const auto lux_at = [&](glm::uvec2 pixel) {
    draw_with_shadows(shared_renderer(small_maps), scene, {}, usual_size, {.probe = pixel});
    float lux = -1;
    shared_renderer(small_maps).read_probe([&](const PixelLights& found) { lux = found.lux.g; });
    ok(device().wait());
    return lux;
  };
  EXPECT_EQ(lux_at({50, 33}), 0);
  EXPECT_NEAR(lux_at({10, 33}), 1.13, 0.02);
}

TEST(Shadows, AgreeInEveryConfiguration) {
  Scene scene = yard();
  add_lamps(scene, 40);
  ok(scene.lights.add(DirectionalLight{.direction = {1, -2, 1}, .lux = 0.3F}));
  add(scene, quad({2, 2, 7}, {2, 0, 0}, {0, 2, 0}), glass({1, 0.5F, 0.5F, 0.5F}));
  add(scene, quad({-3, 2, 7}, {2, 0, 0}, {0, 2, 0}), {.roughness = 0.4F, .transmission = {.strength = 0.8F}});
  scene.environment = std::make_shared<HdrImage>(HdrImage{2, 1, std::vector(8, 0.01F)});
  const auto draw_with = [&](RendererOptions options) {
    options.shadow_bytes = small_maps.shadow_bytes;
    return draw_with_shadows(shared_renderer(options), scene, over_yard(), usual_size, {.repeatable = true});
  };
  for (const auto& [name, options] : every_configuration()) {
    if (options.culling.max_pool_bytes > 0) continue;
    EXPECT_TRUE(is_same(draw_with(options), draw_with({options.samples, options.prepass, {Culling::none}}))) << name;
  }
  EXPECT_LT(draw_with({}).mean().g, 0.9F * draw(shared_renderer(small_maps), scene, over_yard()).mean().g);
}

}  // namespace
}  // namespace farol::test
