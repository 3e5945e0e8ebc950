// Culling changes the time and never the picture.

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <vector>

#include "support/reference.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

const Bounds room{glm::vec3(-10, 0, -10), glm::vec3(10, 6, 10)};

AnyLight random_light(Random& random, float scale) {
  const glm::vec3 position = scale * random.within(room);
  const float range = random.below(60) == 0 ? unlimited_range : scale * std::exp(random.between(-1.5F, 1.8F));
  const float candela = scale * scale * random.between(0.2F, 2);
  if (random.below(200) == 0) return DirectionalLight{random.direction(), random.color(), 0.05F};
  if (random.below(2) == 0) return PointLight{position, random.color(), candela, range};
  const float outer = random.between(0.05F, random.below(5) == 0 ? 3.1F : 1.2F);
  return SpotLight{position, random.direction(), random.color(), candela, range, outer * random.between(0, 0.9F),
                   outer};
}

Scene random_scene(Random& random, float scale, bool with_glass) {
  Scene scene;
  const glm::mat4 scaled = glm::scale(glm::mat4(1), glm::vec3(scale));
  add(scene, random.below(2) == 0 ? floor(10) : box(room, true), plain(), scaled);
  for (int i = 0; i < 25; ++i) {
    const glm::vec3 position = random.within(room);
    const glm::mat4 pose = glm::rotate(glm::translate(scaled, position), random.between(0, 6), random.direction());
    const glm::vec3 half_size = glm::exp(random.within({glm::vec3(-3), glm::vec3(1)}));
    add(scene, box({-half_size, half_size}),
        with_glass && i % 4 == 0 ? glass({random.color(), 0.5F}) : plain(random.color()), pose);
  }
  add_idle_lights(scene.lights);
  for (std::uint32_t i = 20 + random.below(700); i > 0; --i) ok(scene.lights.add(random_light(random, scale)));
  return scene;
}

Camera random_camera(Random& random, float scale) {
  const glm::vec3 eye = scale * random.within({{-9, 1, -9}, {9, 5, 9}});
  const glm::vec3 target = scale * random.within({{-3, 0, -3}, {3, 1, 3}});
  const std::array<Projection, 3> projections{
      Perspective{random.between(0.4F, 2.2F), 0, 0.05F * scale},
      Perspective{random.between(0.4F, 2.2F), 0, 0.5F * scale, 40 * scale},
      Orthographic{random.between(2, 9) * scale, scale, random.below(2) == 0 ? 0 : -10 * scale, 40 * scale}};
  return look_at(eye, target, projections[random.below(3)]);
}

TEST(RandomScenes, EveryConfigurationGivesThePictureOfNone) {
  for (std::uint32_t seed = 0; seed < 16; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const float scale = std::pow(10.0F, random.between(-2, 2));
    const Scene scene = random_scene(random, scale, true);
    const Camera camera = random_camera(random, scale);
    const glm::uvec2 size{20 + random.below(120), 20 + random.below(80)};
    EXPECT_GT(expect_every_configuration_agrees(scene, camera, size).lit_share(), 0.1);
  }
}

// A faint light that is lost hides within the rounding of a picture, but not in a count.
TEST(RandomScenes, EveryConfigurationGivesEachPixelExactlyTheLightsOfNone) {
  const Shader counting{R"(
      fn material_response(light: IncidentLight, point: SurfacePoint, surface: Surface) -> vec3f {
        return vec3f(1.0, f32(light.index % 7u), f32(light.index % 5u));
      })"};
  std::vector<float> lights_per_pixel;
  for (std::uint32_t seed = 200; seed < 212; ++seed) {
    Random random(seed);
    const float scale = std::pow(10.0F, random.between(-2, 2));
    Scene scene = random_scene(random, scale, true);
    for (std::uint32_t slot = 0; slot < scene.materials.slot_count(); ++slot) {
      Material material = scene.materials.slots()[slot];
      material.shader = counting;
      ok(scene.materials.set(scene.materials.handle_at(slot), material));
    }
    // Blended in the order of drawing, so that sums stay exact.
    for (std::uint32_t slot = 0; slot < scene.meshes.slot_count(); ++slot) {
      Mesh mesh = scene.meshes.slots()[slot];
      mesh.presorted = true;
      ok(scene.meshes.set(scene.meshes.handle_at(slot), mesh));
    }
    const Camera camera = random_camera(random, scale);
    const glm::uvec2 size{20 + random.below(120), 20 + random.below(80)};
    for (const auto& [name, options] : every_configuration()) {
      const Picture expected =
          draw(shared_renderer({options.samples, options.prepass, {Culling::none}}), scene, camera, size);
      lights_per_pixel.push_back(expected.mean().r);
      EXPECT_TRUE(draw(shared_renderer(options), scene, camera, size) == expected) << "seed " << seed << ", " << name;
    }
  }
  // No scene is dark, and in most of them lights overlap.
  std::ranges::sort(lights_per_pixel);
  EXPECT_GT(lights_per_pixel.front(), 0.1);
  EXPECT_GT(lights_per_pixel[lights_per_pixel.size() / 4], 1);
}

// By default a general shader stands in for the frames in which the lights have just changed kind.
TEST(RandomScenes, TheStandInShaderGivesThePictureOfNone) {
  for (const RendererOptions& options : {RendererOptions{}, RendererOptions{.specialisation = Specialisation::off}}) {
    Renderer renderer = ok(Renderer::create(device().get(), options));
    Random random(300);
    Scene scene = random_scene(random, 1, true);
    // No later frame has lights of this kind.
    scene.lights = {};
    ok(scene.lights.add(DirectionalLight{}));
    draw(renderer, scene, Camera{});
    for (const std::uint32_t count : {1, 4, 9, 16, 300}) {
      scene.lights = {};
      ok(scene.lights.add(PointLight{.position = {0, 5, 0}, .candela = 5, .range = 30}));
      while (scene.lights.size() < count) ok(scene.lights.add(random_light(random, 1)));
      const Camera camera = random_camera(random, 1);
      const std::uint32_t pipelines = renderer.resource_use().pipelines;
      const Picture picture = draw(renderer, scene, camera);
      EXPECT_EQ(renderer.resource_use().pipelines > pipelines, options.specialisation == Specialisation::background)
          << count;
      EXPECT_GT(picture.lit_share(), 0.1);
      EXPECT_TRUE(is_same(picture, draw(shared_renderer({.culling = {Culling::none}}), scene, camera))) << count;
    }
  }
}

TEST(RandomScenes, ClusteredGivesTheValuesOfTheCpu) {
  for (std::uint32_t seed = 100; seed < 108; ++seed) {
    Random random(seed);
    const Scene scene = random_scene(random, 1, false);
    const Camera camera = random_camera(random, 1);
    EXPECT_TRUE(matches_cpu(draw(scene, camera), scene, camera, 23)) << "seed " << seed;
  }
}

TEST(RandomScenes, EditsToLightsShowInTheNextFrame) {
  Random random(7);
  Scene scene = random_scene(random, 1, true);
  const Camera camera = look_at({9, 5, 9}, {0, 1, 0});
  Renderer& reference = shared_renderer({.samples = 1, .culling = {.strategy = Culling::none}});
  for (int frame = 0; frame < 40; ++frame) {
    for (std::uint32_t edits = frame % 10 == 9 ? 600 : random.below(6); edits > 0; --edits) {
      // The idle lights stay, and with them the pipelines.
      const LightHandle light = scene.lights.handle_at(18 + random.below(scene.lights.slot_count() - 18));
      const std::uint32_t edit = light ? random.below(3) : 0;
      if (edit == 0) ok(scene.lights.add(random_light(random, 1)));
      if (edit == 1) ok(scene.lights.set(light, random_light(random, 1)));
      if (edit == 2) ok(scene.lights.remove(light));
    }
    ASSERT_TRUE(is_same(draw(scene, camera), draw(reference, scene, camera))) << "frame " << frame;
  }
}

}  // namespace
}  // namespace farol::test
