// Shadow rays, and the records that keep their results.

#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>

#include "core/expectations.hpp"
#include "gpu/context.hpp"
#include "shadows/yard.hpp"

namespace farol::test {
namespace {

/// A sheet of irregular triangles at about `y`, whose vertices are shared.
Mesh crumpled_sheet(std::uint32_t cells, float half_size, float y, float roughness) {
  Random random(cells);
  Mesh mesh;
  const float cell = 2 * half_size / static_cast<float>(cells);
  for (std::uint32_t i = 0; i < (cells + 1) * (cells + 1); ++i) {
    const glm::uvec2 place(i % (cells + 1), i / (cells + 1));
    const glm::vec2 flat = cell * glm::vec2(place) - half_size;
    mesh.positions.push_back(glm::vec3(flat.x, y, flat.y) + roughness * cell * random.direction());
    if (place.x == cells || place.y == cells) continue;
    mesh.indices.insert(mesh.indices.end(), {i, i + cells + 1, i + 1, i + 1, i + cells + 1, i + cells + 2});
  }
  return mesh;
}

TEST(ShadowRays, GiveEachPixelWhatTheCpuFinds) {
  for (const std::uint32_t count : {3, 60, 700}) {
    Scene scene = yard();
    add_lamps(scene, count);
    ok(scene.lights.add(DirectionalLight{.direction = {1, -2, 1}, .lux = 0.3F}));
    EXPECT_TRUE(matches_rays_by_pixel(draw_by_rays(scene, over_yard()), scene, over_yard(), 3)) << count << " lamps";
    EXPECT_EQ(statistics_of(shared_renderer(small_maps)).unshadowed_lights, 0);
  }
}

TEST(ShadowRays, ShadowAMillionLights) {
  Scene scene;
  add(scene, floor(10));
  for (int slat = -50; slat < 50; ++slat) {
    add(scene, quad({0.2F * static_cast<float>(slat), 0.03F, 0}, {0.05F, 0, 0}, {0, 0, -10}));
  }
  Random random(9);
  std::vector<Light> lights(1'000'000);
  for (Light& light : lights) {
    light = {
        .position = random.within({{-10, 0.01F, -10}, {10, 0.3F, 10}}), .range = 0.1F, .intensity = glm::vec3(1e-3F)};
  }
  ok(scene.lights.append(lights));
  const Camera camera = look_at({0, 2, 1}, {0, 0, 0});
  EXPECT_TRUE(matches_rays_by_pixel(draw_shadowed(scene, camera), scene, camera, 53));
  const Statistics statistics = statistics_of(shared_renderer(small_maps));
  EXPECT_EQ(statistics.shadowed_lights, statistics.visible_lights);
}

TEST(ShadowRays, NeverSlipBetweenTrianglesThatShareAnEdge) {
  // Under the even sheet, the sun's rays run exactly through its edges and its vertices.
  for (const float roughness : {0.0F, 0.3F}) {
    Scene scene;
    add(scene, floor(4));
    add(scene, crumpled_sheet(256, 8, 2, roughness));
    ok(scene.lights.add(DirectionalLight{.direction = {0, -1, 0}}));
    Random random(2);
    for (int i = 0; i < 15; ++i)
      ok(scene.lights.add(PointLight{random.within({{-3, 3, -3}, {3, 9, 3}}), glm::vec3(1), 50}));
    Camera camera{.projection = Orthographic{.half_width = 4, .half_height = 4}};
    camera.world_from_view =
        glm::translate(glm::mat4(1), {1.0F / 64, 1, 1.0F / 64}) * glm::mat4(glm::mat3(1, 0, 0, 0, 0, -1, 0, 1, 0));
    ASSERT_GT(draw(shared_renderer(small_maps), scene, camera).lit_share(), 0.4);
    for (const std::uint32_t samples : {1, 4}) {
      const RendererOptions options{.samples = samples, .shadow_bytes = small_maps.shadow_bytes};
      EXPECT_EQ(draw_by_rays(scene, camera, options, {256, 256}).lit_share(), 0) << roughness << ", " << samples;
    }
  }
}

TEST(ShadowRays, AreAntialiasedByMsaa) {
  Scene scene;
  add(scene, floor(10));
  add(scene, quad({-2, 3, 0}, {2, 0, 0.2F}, {-0.2F, 0, 2}));
  ok(scene.lights.add(DirectionalLight{.direction = {0, -1, 0}}));
  const Camera camera = look_at({0, 1, 0.1F}, {0, 0, 0});
  const RendererOptions msaa{.shadow_bytes = small_maps.shadow_bytes};
  const Picture lit = draw(shared_renderer(msaa), scene, camera);
  for (const Picture& picture : {draw_shadowed(scene, camera, msaa), draw_by_rays(scene, camera, msaa)}) {
    std::array<int, 5> pixels_by_lit_samples{};
    for (std::size_t i = 0; i < lit.pixels.size(); ++i) {
      ++pixels_by_lit_samples.at(static_cast<std::size_t>(std::lround(4 * picture.pixels[i].g / lit.pixels[i].g)));
    }
    EXPECT_THAT(pixels_by_lit_samples, testing::Each(testing::Gt(5)));
  }
}

TEST(ShadowRays, LeaveNoSpecksOnTheEdgesOfABoxWithMsaa) {
  Scene scene;
  add(scene, box({glm::vec3(-1), glm::vec3(1)}));
  ok(scene.lights.add(PointLight{.position = {0.3F, 0.2F, 3}, .candela = 9}));
  const RendererOptions msaa{.shadow_bytes = small_maps.shadow_bytes};
  for (const glm::vec3 eye : {glm::vec3(-2, 2, 4), {3, 1.5F, 2.5F}}) {
    const Camera camera = look_at(eye, {0, 0, 0});
    const Picture lit = draw(shared_renderer(msaa), scene, camera);
    EXPECT_TRUE(is_nearly_same(draw_shadowed(scene, camera, msaa), lit));
    EXPECT_TRUE(is_nearly_same(draw_by_rays(scene, camera, msaa), lit));
  }
}

TEST(ShadowRays, TakeOverFromALampsMapWithoutAVisibleChange) {
  for (const std::uint32_t count : {8, 300}) {
    Scene scene = yard();
    add_lamps(scene, count);
    const Picture by_maps = draw_shadowed(scene, over_yard(), one_sample);
    ASSERT_GT(shared_renderer(one_sample).resource_use().shadow_faces_drawn, 0);
    const Picture by_rays = draw_by_rays(scene, over_yard(), one_sample);
    std::size_t changed = 0;
    for (std::size_t i = 0; i < by_rays.pixels.size(); ++i) {
      changed += glm::distance(by_maps.pixels[i], by_rays.pixels[i]) > 0.1F * glm::length(by_rays.pixels[i]) + 1e-3F;
    }
    EXPECT_LE(changed, by_rays.pixels.size() / (count > 64 ? 50 : 1000)) << count << " lamps";
  }
}

TEST(ShadowRecords, AreTracedForEveryStripThoughOnlyTheFirstIsGivenTheLights) {
  Scene scene = yard();
  add_lamps(scene, 60);
  const Picture whole = draw_by_rays(scene, over_yard());
  const LightSet lights = std::exchange(scene.lights, {});
  gpu::Context context(device().get(), 256);
  const gpu::Buffer records = context.make_buffer("lights", lights.slots().size_bytes());
  context.write(records.get(), 0, std::as_bytes(lights.slots()));
  Renderer& renderer = shared_renderer(small_maps);
  draw_with_shadows(renderer, scene, over_yard(), usual_size,
                    {.gpu_lights = {.buffer = records.get(), .count = lights.slot_count()}, .strip = Strip{0, 20}});
  EXPECT_TRUE(is_same(draw_with_shadows(renderer, scene, over_yard(), usual_size, {.strip = Strip{20, 47}}), whole));
}

TEST(ShadowRecords, GiveTheSamePictureOnceShadersRelyOnThem) {
  Scene scene = yard();
  add_lamps(scene, 200);
  Renderer renderer = ok(Renderer::create(
      device().get(), {.specialisation = Specialisation::blocking, .shadow_bytes = small_maps.shadow_bytes}));
  const Picture first = draw_with_shadows(renderer, scene, over_yard());
  const std::uint32_t pipelines = renderer.resource_use().pipelines;
  for (int frame = 0; frame < 8; ++frame) EXPECT_TRUE(is_same(draw_with_shadows(renderer, scene, over_yard()), first));
  EXPECT_GT(renderer.resource_use().pipelines, pipelines);
}

/// A wall far to the side, where so many lamps reach each point that its records cannot fit. Half are blocked.
void add_crowded_wall(Scene& scene) {
  add(scene, quad({100, 0, -2}, {5, 0, 0}, {0, 5, 0}));
  add(scene, quad({100, 0, 1}, {9, 0, 0}, {0, 9, 0}));
  for (int i = 0; i < 9000; ++i) {
    ok(scene.lights.add(PointLight{{100 + 1e-4 * i, 0, i % 2 == 0 ? 0.9F : 1.1F}, glm::vec3(1), 1e-3F, 8}));
  }
}

TEST(ShadowRecords, ThatOverflowLoseNoShadow) {
  Scene scene = yard();
  add_crowded_wall(scene);
  const Camera at_wall = look_at({100, 0, 0}, {100, 0, -2});
  const glm::uvec2 size(6, 4);
  const RendererOptions msaa{.shadow_bytes = small_maps.shadow_bytes};
  const Picture first = draw_shadowed(scene, at_wall, msaa, size);
  EXPECT_NEAR(first.mean().g / draw(shared_renderer(msaa), scene, at_wall, size).mean().g, 0.53, 0.02);

  // The shaders have come to rely on records by the time that the camera turns.
  for (int frame = 0; frame < 110; ++frame) draw_shadowed(scene, over_yard(), msaa, size);
  EXPECT_NEAR(draw_shadowed(scene, at_wall, msaa, size).mean().g / first.mean().g, 1, 0.01);
  for (int frame = 0; frame < 2; ++frame) draw_shadowed(scene, at_wall, msaa, size);
  EXPECT_TRUE(is_same(draw_shadowed(scene, at_wall, msaa, size), first));
}

std::uint64_t bytes_of_shadows(const Scene& scene) {
  Renderer renderer = ok(Renderer::create(device().get(), {.samples = 1, .specialisation = Specialisation::blocking}));
  const auto bytes_after_warming = [&](bool shadows) {
    ok(device().submit([&](WGPUCommandEncoder encoder) {
      return renderer.warm(encoder, scene, {.exposure = 1, .show = Show::normals, .shadows = shadows});
    }));
    return renderer.resource_use().gpu_bytes;
  };
  const std::uint64_t without = bytes_after_warming(false);
  return bytes_after_warming(true) - without;
}

TEST(Bvh, TakesAtMost100BytesATriangleAndSharesThemAmongInstances) {
  Mesh loose;
  Random random(1);
  for (int i = 0; i < 20'000; ++i) {
    const glm::vec3 place = 9.0F * random.direction();
    for (int corner = 0; corner < 3; ++corner) loose.positions.push_back(place + random.direction());
  }
  for (const Mesh& mesh : {crumpled_sheet(100, 8, 0, 0.3F), loose}) {
    Scene scene;
    const Object object = *scene.objects.find(add(scene, mesh));
    EXPECT_EQ(bytes_of_shadows(scene), 0) << "without a light";
    ok(scene.lights.add(PointLight{}));
    EXPECT_LE(bytes_of_shadows(scene), 100 * 20'000);
    for (int i = 0; i < 100; ++i) ok(scene.objects.add(object));
    EXPECT_LE(bytes_of_shadows(scene), 105 * 20'000);
  }
}

TEST(Bvh, ThatCannotFitIsAnErrorThatNamesTheLimit) {
  Scene scene = yard();
  add_lamps(scene, 8);
  const Picture before = draw_shadowed(scene, over_yard());
  Mesh huge = floor(1, -5);
  huge.indices.resize(std::size_t{3} * 3'200'000);
  const ObjectHandle too_much = add(scene, huge);
  const Owned<WGPUTexture> target = ok(device().make_target(4, 4, WGPUTextureFormat_RGBA32Float));
  EXPECT_THAT(error_of(device().submit([&](WGPUCommandEncoder encoder) {
                return shared_renderer(small_maps).draw(encoder, scene, over_yard(), {target.get()});
              })),
              testing::HasSubstr("limit of 128 MiB for one storage buffer"));
  ok(scene.objects.remove(too_much));
  EXPECT_TRUE(is_nearly_same(draw_shadowed(scene, over_yard()), before));
}

}  // namespace
}  // namespace farol::test
