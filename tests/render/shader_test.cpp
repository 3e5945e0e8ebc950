// Materials with WGSL of their own.

#include <gmock/gmock.h>

#include "core/expectations.hpp"
#include "support/pictures.hpp"
#include "support/reference.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string response(const std::string& body) {
  return "fn material_response(light: IncidentLight, point: SurfacePoint, surface: Surface) -> vec3f {\n" + body +
         "\n}\n";
}

std::string surface(const std::string& body) {
  return "fn material_surface(point: SurfacePoint, given: Surface) -> Surface {\nvar surface = given;\n" + body +
         "\nreturn surface;\n}\n";
}

Material with(Shader shader, Material material = plain()) {
  material.name = "own";
  material.shader = std::move(shader);
  return material;
}

Scene lit_wall(const Material& material) {
  Scene scene;
  add(scene, quad({0, 0, -3}, {9, 0, 0}, {0, 9, 0}), material);
  Random random(5);
  for (std::uint32_t i = 0; i < 60; ++i) {
    ok(scene.lights.add(PointLight{.position = random.within({{-2, -1.5F, -3.2F}, {2, 1.5F, -2.5F}}),
                                   .color = random.color(),
                                   .range = 0.7F,
                                   .user_data = i * i % 11}));
  }
  ok(scene.lights.add(SpotLight{.direction = {0, 0, -1}, .range = 4, .outer_angle = 0.2F, .user_data = 7}));
  return scene;
}

std::string compile_error(const Shader& shader) {
  const Scene scene = lit_wall(with(shader));
  const Status warmed =
      device().submit([&](WGPUCommandEncoder encoder) { return shared_renderer().warm(encoder, scene); });
  return error_of(warmed);
}

TEST(Shader, ResponseSeesExactlyTheLightsThatReachThePointWithEveryStrategy) {
  // A constant for each light would show the edge of any cell whose list leaked through.
  const Scene scene = lit_wall(with({response("return vec3f(1.0, f32(light.index), f32(light.user_data));")}));
  Picture expected{usual_size};
  for (std::uint32_t i = 0; i < usual_size.x * usual_size.y; ++i) {
    const Hit hit = cast_ray(scene, Camera{}, usual_size, {i % usual_size.x, i / usual_size.x}).value_or(Hit{});
    glm::vec3& sum = expected.pixels.emplace_back(0);
    for (std::uint32_t slot = 0; slot < scene.lights.slot_count(); ++slot) {
      const Light& light = scene.lights.slots()[slot];
      if (arrival_at(light, hit.point).lux != glm::dvec3(0)) sum += glm::vec3(1, slot, light.user_data);
    }
  }
  const Picture reference = draw(shared_renderer({.samples = 1, .culling = {Culling::none}}), scene, Camera{});
  int differing = 0;
  for (std::size_t i = 0; i < expected.pixels.size(); ++i) differing += reference.pixels[i] != expected.pixels[i];
  // A pixel's centre may lie within rounding of a light's rim.
  EXPECT_LT(differing, 10);
  EXPECT_GT(reference.mean().r, 2);

  EXPECT_EQ(draw(scene, Camera{}), reference);
  const Picture smoothed = draw(shared_renderer({.culling = {Culling::none}}), scene, Camera{});
  for (const Culling strategy : {Culling::clustered, Culling::grid, Culling::tiled, Culling::object}) {
    EXPECT_TRUE(is_same(draw(shared_renderer({.culling = {strategy}}), scene, Camera{}), smoothed));
  }
}

TEST(Shader, ResponseCanRebuildTheStandardLightFromPositions) {
  const Scene scene = lit_wall(with({response(R"(
      var rebuilt = light;
      rebuilt.direction = normalize(light.position - point.position);
      return standard_response(rebuilt);)")}));
  EXPECT_TRUE(matches_cpu(draw(scene, Camera{}), scene, Camera{}));
}

TEST(Shader, ReadsItsUniformsAndTexturesAndCompilesNothingWhenTheyChange) {
  Scene scene = lit_wall(plain());
  const ImageHandle image = ok(scene.images.add({1, 1, {128, 128, 128, 255}}));
  // The renderer has a hash, a frame and a ROUGH too.
  Shader shader{
      .wgsl =
          "struct Uniforms { gain: f32, absent: f32 }\nconst ROUGH = 2.0;\nvar<private> frame: f32;\n"
          "fn hash(texel: vec4f) -> f32 { return ROUGH * texel.r + frame + uniforms.absent; }\n" +
          surface(R"(surface.emissive = uniforms.gain * vec3f(hash(textureSample(texture0, sampler0, point.uv0)),
                                   textureSample(texture1, sampler1, point.uv0).r, textureSample(texture3, sampler3, point.uv0).r);)"),
      .textures = {{.image = image}, {.image = image, .srgb = true}}};
  scene.lights = {};
  std::uint32_t pipelines = 0;
  for (const float gain : {1.0F, 3.0F}) {
    pipelines = shared_renderer().resource_use().pipelines;
    shader.uniforms = uniform_bytes(gain);
    ok(scene.materials.set(scene.materials.handle_at(0), with(shader)));
    EXPECT_TRUE(is_near(draw(scene, Camera{}).middle(), gain * glm::vec3(1.004F, 0.2159F, 1), 5e-3));
  }
  EXPECT_EQ(shared_renderer().resource_use().pipelines, pipelines);
}

TEST(Shader, ItsNamesHideNoBuiltInFromTheRenderer) {
  // Each is a function, a type or an address space that the renderer uses, or a member of one of its structs.
  const Scene scene = lit_wall(with({R"(
      fn saturate(value: f32) -> f32 { return 0.25; }
      fn uniform() -> f32 { return 2.0; }
      fn max(a: f32) -> f32 { return a; }
      alias vec4u = f32;
      const roughness = 1.2;
      struct Own { roughness: vec4u }
      var<private> location: Own;
      )" + surface(R"(
      location.roughness = roughness;
      surface.roughness = max(location.roughness) * saturate(9.0) * uniform();)")}));
  EXPECT_TRUE(matches_cpu(draw(scene, Camera{}), lit_wall(plain()), Camera{}));
}

TEST(Shader, KeepsAllFiveTexturesOfItsMaterialBesideItsOwn) {
  const auto picture_with = [](const Shader& shader) {
    Scene scene = lit_wall(plain());
    const auto flat = [&](std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
      return Texture{ok(scene.images.add({1, 1, {red, green, blue, 255}}))};
    };
    const Material textured{.metallic = 1,
                            .emissive = glm::vec3(0.1F),
                            .base_color_texture = flat(200, 150, 100),
                            .metallic_roughness_texture = flat(0, 160, 90),
                            .normal_texture = flat(160, 110, 240),
                            .occlusion_texture = flat(70, 0, 0),
                            .emissive_texture = flat(30, 90, 250)};
    ok(scene.materials.set(scene.materials.handle_at(0), with(shader, textured)));
    return draw(scene, Camera{}, usual_size, {.ambient_nits = 0.3F});
  };
  EXPECT_TRUE(is_same(picture_with({surface("")}), picture_with({})));
}

TEST(Shader, WhatItDiscardsShowsNothingOfAnEarlierFrame) {
  Scene scene;
  add(scene, quad({0, 0, -3}, {9, 0, 0}, {0, 9, 0}), {.emissive = {1, 1, 1}});
  EXPECT_EQ(draw(scene, Camera{}).lit_share(), 1);
  ok(scene.materials.set(scene.materials.handle_at(0),
                         with({surface("if (point.position.x > 0.0) { discard; }")}, {.emissive = {1, 1, 1}})));
  EXPECT_NEAR(draw(scene, Camera{}).lit_share(), 0.5, 0.01);
}

TEST(Shader, ItsAlphaMasksAndBlends) {
  const Shader shader{surface("surface.alpha = select(0.25, 0.75, point.position.x > 0.0);") +
                      response("return vec3f(1.0, 0.0, 0.0);")};
  for (const AlphaMode mode : {AlphaMode::mask, AlphaMode::blend}) {
    Scene scene;
    add_idle_lights(scene.lights);
    // From behind, so that it lights only the response.
    ok(scene.lights.add(DirectionalLight{.direction = {0, 0, 1}}));
    add(scene, quad({0, 0, -3}, {9, 0, 0}, {0, 9, 0}), with(shader, {.alpha_mode = mode}));
    add(scene, quad({0, 0, -4}, {9, 0, 0}, {0, 9, 0}), {.roughness = 0.6F, .emissive = {0, 1, 0}});
    const Picture picture = draw(shared_renderer({}), scene, Camera{});
    const bool blended = mode == AlphaMode::blend;
    EXPECT_EQ(picture.at(10, 33), blended ? glm::vec3(0.25F, 0.75F, 0) : glm::vec3(0, 1, 0));
    EXPECT_EQ(picture.at(90, 33), blended ? glm::vec3(0.75F, 0.25F, 0) : glm::vec3(1, 0, 0));
  }
}

TEST(Shader, ErrorsComeBackWithTheirLineAndLeaveTheRendererUsable) {
  const std::string misspelt = compile_error({"// One.\n" + response("let glow = 1.0;\nreturn vec3f(glwo);")});
  EXPECT_THAT(misspelt, StartsWith("material 0 \"own\": shader, line 4: "));
  EXPECT_THAT(misspelt, HasSubstr("glwo"));
  EXPECT_THAT(compile_error({response("let glow = 1.0;\nreturn cross(light.lux, light.lux) * point.uv0;")}),
              HasSubstr("shader, line 3: "));
  EXPECT_THAT(compile_error({response("if (true) {\nreturn light.lux;")}), HasSubstr("shader, past its last line"));
  EXPECT_THAT(compile_error({"fn material_response() {}"}), HasSubstr("shader, "));
  EXPECT_EQ(compile_error({"fn shade() {}"}),
            "material 0 \"own\": its shader defines neither material_surface nor material_response");
  EXPECT_THAT(
      compile_error({"struct Uniforms { many: array<vec4f, 257> }\n" + response("return uniforms.many[256].rgb;")}),
      HasSubstr("Buffer structure size 4112"));

  const Scene scene = lit_wall(plain());
  EXPECT_TRUE(matches_cpu(draw(scene, Camera{}), scene, Camera{}));
}

TEST(Shader, IsHeldToItsLimits) {
  Shader shader{
      .wgsl = surface(""), .uniforms = std::vector<std::byte>(4096), .textures = std::vector<ShaderTexture>(4)};
  EXPECT_TRUE(check(with(shader)));
  EXPECT_THAT(check(with(shader, {.sheen = {.color_texture = {.image = {0, 1}}}})).error().message,
              HasSubstr("sheen color texture"));
  shader.textures.resize(5);
  EXPECT_EQ(check(with(shader)).error().message, "its shader's 5 textures are past the limit of 4");
  shader.uniforms.resize(4097);
  EXPECT_EQ(check(with(shader)).error().message, "its shader's 4097 bytes of uniforms are past the limit of 4096");
}

}  // namespace
}  // namespace farol::test
