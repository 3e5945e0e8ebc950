#include "shadows/yard.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "gpu/context.hpp"
#include "support/reference.hpp"

namespace farol::test {
namespace {

bool is_between(glm::dvec3 nits, glm::dvec3 low, glm::dvec3 high) {
  return glm::all(glm::greaterThanEqual(nits, 0.99 * low - 1e-5)) &&
         glm::all(glm::lessThanEqual(nits, 1.01 * high + 1e-5));
}

/// The least and the most light, if each shadow's edge may be off by a fifth of a pixel.
std::pair<glm::dvec3, glm::dvec3> range_around(const Tracer& tracer, const LightSet& lights, const Camera& camera,
                                               glm::uvec2 size, glm::dvec2 pixel) {
  std::vector<std::optional<Hit>> hits;
  for (const double y : {-0.2, 0.0, 0.2}) {
    for (const double x : {-0.2, 0.0, 0.2}) hits.push_back(tracer.see(camera, size, pixel + glm::dvec2(x, y)));
  }
  std::pair<glm::dvec3, glm::dvec3> range(0, 0);
  for (const Light& light : lights.slots()) {
    const auto is_reached = [&](const auto& hit) { return hit && arrival_at(light, hit->point).lux != glm::dvec3(0); };
    if (std::ranges::none_of(hits, is_reached)) continue;
    LightSet alone;
    ok(alone.add(light));
    glm::dvec3 low(std::numeric_limits<double>::max());
    glm::dvec3 high(0);
    for (const std::optional<Hit>& hit : hits) {
      const glm::dvec3 nits = hit ? shade(*hit, alone, &tracer) : glm::dvec3(0);
      low = glm::min(low, nits);
      high = glm::max(high, nits);
    }
    range.first += low;
    range.second += high;
  }
  return range;
}

}  // namespace

Scene yard(const glm::mat4& world_from_yard) {
  Scene scene;
  add(scene, floor(10), plain(), world_from_yard);
  add(scene, box({{-9, 3, -9}, {-2, 3.2F, -3}}), plain(), world_from_yard);
  const MeshHandle block = ok(scene.meshes.add(box({glm::vec3(-1), glm::vec3(1)})));
  const MaterialHandle stone = ok(scene.materials.add(plain()));
  Random random(3);
  for (int i = 0; i < 16; ++i) {
    const bool is_pillar = i % 3 != 0;
    glm::mat4 place = glm::translate(world_from_yard, {4 * (i % 4) - 6 + random.between(-1, 1), 1, 4 * (i / 4) - 6});
    place = glm::rotate(place, random.between(0, 3), is_pillar ? glm::vec3(0, 1, 0) : random.direction());
    ok(scene.objects.add({block, stone, glm::scale(place, is_pillar ? glm::vec3(0.5F, 1.5F, 0.4F) : glm::vec3(0.9F))}));
  }
  return scene;
}

Camera over_yard(const Projection& projection) { return look_at({5, 9, 13}, {0, 0, 1}, projection); }

void add_lamps(Scene& scene, std::uint32_t count) {
  Random random(count);
  const float range = std::max(3.0F, 40 / std::sqrt(static_cast<float>(count)));
  for (std::uint32_t i = 0; i < count; ++i) {
    const glm::vec3 position = random.within({{-10, 0.8F, -10}, {10, 4, 10}});
    const glm::vec3 direction = random.direction() - glm::vec3(0, 0.8F, 0);
    ok(scene.lights.add(
        i % 3 == 2 ? AnyLight(SpotLight{position, direction, random.color(), 20, range, 0.3F, random.between(0.4F, 2)})
                   : AnyLight(PointLight{position, random.color(), 10, range})));
  }
}

Picture draw_shadowed(const Scene& scene, const Camera& camera, const RendererOptions& options, glm::uvec2 size) {
  return draw_with_shadows(shared_renderer(options), scene, camera, size);
}

Picture draw_by_rays(Scene& scene, const Camera& camera, const RendererOptions& options, glm::uvec2 size) {
  LightSet lights = std::exchange(scene.lights, {});
  gpu::Context context(device().get(), 256);
  const gpu::Buffer records = context.make_buffer("lights", lights.slots().size_bytes());
  context.write(records.get(), 0, std::as_bytes(lights.slots()));
  Picture picture = draw_with_shadows(shared_renderer(options), scene, camera, size,
                                      {.gpu_lights = {.buffer = records.get(), .count = lights.slot_count()}});
  scene.lights = std::move(lights);
  return picture;
}

Statistics statistics_of(Renderer& renderer) {
  Statistics statistics;
  renderer.read_statistics([&](const Statistics& read) { statistics = read; });
  ok(device().wait());
  return statistics;
}

testing::AssertionResult matches_rays_by_pixel(const Picture& picture, const Scene& scene, const Camera& camera,
                                               std::uint32_t stride) {
  const Tracer tracer(scene);
  bool any_matters = false;
  for (std::uint32_t i = stride / 2; i < picture.pixels.size(); i += stride) {
    const glm::dvec2 centre = glm::dvec2(glm::uvec2(i % picture.size.x, i / picture.size.x)) + 0.5;
    const glm::dvec3 actual(picture.pixels[i]);
    const std::optional<Hit> hit = tracer.see(camera, picture.size, centre);
    const glm::dvec3 nits = hit ? shade(*hit, scene.lights, &tracer) : glm::dvec3(0);
    any_matters = any_matters || (hit && nits.g < 0.8 * shade(*hit, scene.lights).g);
    if (is_between(actual, nits, nits)) continue;
    const auto [low, high] = range_around(tracer, scene.lights, camera, picture.size, centre);
    if (is_between(actual, low, high)) continue;
    return testing::AssertionFailure() << "pixel " << centre.x << ", " << centre.y << " has "
                                       << testing::PrintToString(std::array{actual.r, actual.g, actual.b})
                                       << ", and the CPU gives "
                                       << testing::PrintToString(std::array{low.r, low.g, low.b}) << " to "
                                       << testing::PrintToString(std::array{high.r, high.g, high.b});
  }
  return any_matters ? testing::AssertionSuccess() : testing::AssertionFailure() << "no shadow is in view";
}

testing::AssertionResult matches_ray_cast(const Picture& picture, const Scene& reference, const Camera& camera) {
  struct Region {
    double light = 0;
    double error = 0;
    double error_without_shadows = 0;
  };
  constexpr glm::uvec2 regions_across{4, 3};
  std::vector<Region> regions(regions_across.x * regions_across.y);
  const Tracer tracer(reference);
  const auto sum = [](glm::dvec3 color) { return std::abs(color.r) + std::abs(color.g) + std::abs(color.b); };
  for (std::uint32_t i = 0; i < picture.pixels.size(); ++i) {
    const glm::uvec2 pixel(i % picture.size.x, i / picture.size.x);
    const std::optional<Hit> hit = tracer.see(camera, picture.size, glm::dvec2(pixel) + 0.5);
    if (!hit) continue;
    const glm::dvec3 unshadowed = shade(*hit, reference.lights);
    const glm::dvec3 expected = shade(*hit, reference.lights, &tracer);
    const glm::uvec2 place = pixel * regions_across / picture.size;
    Region& region = regions[place.y * regions_across.x + place.x];
    region.light += sum(unshadowed);
    region.error += sum(glm::dvec3(picture.pixels[i]) - expected);
    region.error_without_shadows += sum(unshadowed - expected);
  }

  double mean_light = 0;
  for (const Region& region : regions) mean_light += region.light / static_cast<double>(regions.size());
  bool any_matters = false;
  for (std::size_t i = 0; i < regions.size(); ++i) {
    const auto [light, error, error_without_shadows] = regions[i];
    // A region may hold only a few lit pixels, at the rim of a cone.
    const double slight = 0.05 * std::max(light, mean_light);
    any_matters |= error_without_shadows > slight;
    if (error <= std::max(error_without_shadows, slight) / 5) continue;
    return testing::AssertionFailure() << "region " << i << " is off by " << error / light << " of its light, and by "
                                       << error_without_shadows / light << " without shadows";
  }
  return any_matters ? testing::AssertionSuccess() : testing::AssertionFailure() << "no shadow is in view";
}

testing::AssertionResult is_nearly_same(const Picture& actual, const Picture& expected) {
  std::size_t differing = 0;
  for (std::size_t i = 0; i < actual.pixels.size(); ++i) {
    differing += glm::distance(actual.pixels[i], expected.pixels[i]) > 0.02F * glm::length(expected.pixels[i]) + 1e-3F;
  }
  if (differing <= actual.pixels.size() / 1000) return testing::AssertionSuccess();
  return testing::AssertionFailure() << differing << " pixels differ";
}

}  // namespace farol::test
