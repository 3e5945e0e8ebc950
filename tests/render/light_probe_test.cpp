#include <gmock/gmock.h>

#include <algorithm>

#include "support/reference.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

/// A floor with a box on it, under points, spots and a sun.
Scene yard(std::uint32_t light_count, float range) {
  Scene scene;
  add(scene, floor(5));
  add(scene, box({{-1, 0, -1}, {1, 1.5F, 1}}));
  Random random(light_count);
  for (std::uint32_t i = 0; i < light_count; ++i) {
    const glm::vec3 position = random.within({{-5, -0.5F, -5}, {5, 3, 5}});
    ok(scene.lights.add(i % 3 == 0
                            ? AnyLight(SpotLight{position, random.direction(), random.color(), 5, range, 0.3F, 1})
                            : AnyLight(PointLight{position, random.color(), 2, range})));
  }
  ok(scene.lights.add(DirectionalLight{.direction = {-1, -2, -1}, .lux = 3}));
  return scene;
}

Camera overhead() { return look_at({4, 4, 6}, {0, 0.5F, 0}); }

PixelLights probe(Renderer& renderer, const Scene& scene, const Camera& camera, glm::uvec2 pixel,
                  DrawOptions options = {}) {
  options.probe = pixel;
  draw(renderer, scene, camera, usual_size, options);
  PixelLights found;
  renderer.read_probe([&](PixelLights read) { found = std::move(read); });
  ok(device().wait());
  return found;
}

/// Holds what was found at a pixel against a ray through it, and against every light tried on the CPU.
void expect_matches_cpu(const PixelLights& found, const Scene& scene, const Camera& camera, glm::uvec2 pixel) {
  const std::optional<Hit> hit = cast_ray(scene, camera, usual_size, pixel);
  ASSERT_TRUE(hit && found.on_surface);
  // With MSAA the point is that of a sample, off the pixel's centre.
  EXPECT_LT(glm::distance(glm::dvec3(found.position), hit->point), 0.15);
  EXPECT_NEAR(glm::dot(glm::dvec3(found.position) - hit->point, hit->normal), 0, 1e-3);
  EXPECT_GT(glm::dot(glm::dvec3(found.normal), hit->normal), 0.9999);

  const auto lux_from = [&](const Light& light) {
    const Arrival arrival = arrival_at(light, found.position);
    return glm::vec3(arrival.lux * std::max(glm::dot(arrival.toward_light, glm::dvec3(found.normal)), 0.0));
  };
  std::vector<float> expected;
  glm::vec3 sum(0);
  for (const Light& light : scene.lights.slots()) {
    if (arrival_at(light, found.position).lux == glm::dvec3(0)) continue;
    expected.push_back(luminance(lux_from(light)));
    sum += lux_from(light);
  }
  std::ranges::sort(expected, std::greater());
  ASSERT_GT(expected.size(), 3);
  ASSERT_EQ(found.count, expected.size());
  ASSERT_EQ(found.lights.size(), std::min(found.count, PixelLights::max_listed));
  const float tolerance = 1e-4F * luminance(sum);
  EXPECT_LT(glm::distance(found.lux, sum), 10 * tolerance);
  for (std::size_t rank = 0; rank < found.lights.size(); ++rank) {
    const LightAtPixel& listed = found.lights[rank];
    const Light& light = scene.lights.slots()[listed.index];
    EXPECT_NEAR(luminance(listed.lux), expected[rank], tolerance) << rank;
    EXPECT_LT(glm::distance(listed.lux, lux_from(light)), tolerance) << rank;
    EXPECT_TRUE(light.kind() == LightKind::directional || listed.position == light.position) << rank;
  }
}

TEST(LightProbe, FindsTheLightsOfTheCpuWithEveryStrategy) {
  const Scene scene = yard(400, 2);
  const auto check_with = [&](const RendererOptions& options) {
    for (const glm::uvec2 pixel : {glm::uvec2(46, 36), {50, 24}, {30, 50}, {50, 66}}) {
      expect_matches_cpu(probe(shared_renderer(options), scene, overhead(), pixel), scene, overhead(), pixel);
    }
  };
  for (const auto& [name, options] : every_configuration()) {
    SCOPED_TRACE(name);
    if (!options.culling.max_pool_bytes) check_with(options);
  }
  check_with({.samples = 1, .culling = {Culling::none}});
}

TEST(LightProbe, TakesTheNormalOfThePixelsOwnSurfaceBesideAnEdge) {
  const Scene scene = yard(400, 2);
  const Camera flat = look_at({4, 4, 6}, {0, 0.5F, 0}, Orthographic{.half_width = 3, .half_height = 2});
  for (const Camera& camera : {overhead(), flat}) {
    for (std::uint32_t x = 22; x < 80; ++x) {
      expect_matches_cpu(probe(shared_renderer(), scene, camera, {x, 35}), scene, camera, {x, 35});
    }
  }
}

TEST(LightProbe, CountsEveryLightAndListsTheStrongest) {
  const Scene scene = yard(1500, unlimited_range);
  const PixelLights found = probe(shared_renderer(), scene, overhead(), {30, 50});
  EXPECT_GT(found.count, 3 * PixelLights::max_listed);
  expect_matches_cpu(found, scene, overhead(), {30, 50});
}

TEST(LightProbe, FollowsLightsThatMoveOnTheGpu) {
  Scene on_cpu = yard(400, 2);
  Scene unlit = on_cpu;
  unlit.lights = {};
  const WGPUBufferDescriptor descriptor{.usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst,
                                        .size = on_cpu.lights.slots().size_bytes()};
  const Owned<WGPUBuffer> buffer(wgpuDeviceCreateBuffer(device().get(), &descriptor));
  const Owned<WGPUQueue> queue(wgpuDeviceGetQueue(device().get()));
  for (int step = 0; step < 3; ++step) {
    std::vector<Light> moved(on_cpu.lights.slots().begin(), on_cpu.lights.slots().end());
    for (Light& light : moved) light.position.x += 0.4F;
    ok(on_cpu.lights.update(0, moved));
    wgpuQueueWriteBuffer(queue.get(), buffer.get(), 0, moved.data(), descriptor.size);
    const DrawOptions options{.gpu_lights = {.buffer = buffer.get(), .count = on_cpu.lights.size()}};
    expect_matches_cpu(probe(shared_renderer(), unlit, overhead(), {30, 50}, options), on_cpu, overhead(), {30, 50});
  }
}

TEST(LightProbe, FindsNothingOnTheBackgroundAndLeavesThePictureAlone) {
  const Scene scene = yard(400, 2);
  EXPECT_TRUE(probe(shared_renderer(), scene, overhead(), {30, 50}).on_surface);
  const PixelLights sky = probe(shared_renderer(), scene, overhead(), {0, 0});
  EXPECT_FALSE(sky.on_surface);
  EXPECT_EQ(sky.count, 0);
  EXPECT_TRUE(is_same(draw(scene, overhead(), usual_size, {.probe = glm::uvec2(30, 50)}), draw(scene, overhead())));
}

TEST(LightProbe, RefusesAPixelOutsideTheViewport) {
  const Scene scene = yard(20, 2);
  EXPECT_NO_THROW(draw(scene, overhead(), usual_size, {.probe = usual_size - 1U}));
  EXPECT_THAT([&] { draw(scene, overhead(), usual_size, {.probe = glm::uvec2(101, 0)}); },
              testing::ThrowsMessage<std::runtime_error>("the probed pixel 101,0 is outside the viewport of 101x67"));
}

}  // namespace
}  // namespace farol::test
