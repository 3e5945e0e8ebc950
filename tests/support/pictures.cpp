#include "support/pictures.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <tuple>

namespace farol::test {

glm::vec3 Picture::mean() const {
  glm::dvec3 sum(0);
  for (const glm::vec3 pixel : pixels) sum += pixel;
  return sum / static_cast<double>(pixels.size());
}

double Picture::lit_share() const {
  return 1 - static_cast<double>(std::ranges::count(pixels, glm::vec3(0))) / static_cast<double>(pixels.size());
}

Picture Picture::cropped(const Viewport& area) const {
  Picture part{{area.width, area.height}};
  for (std::uint32_t y = 0; y < area.height; ++y) {
    for (std::uint32_t x = 0; x < area.width; ++x) part.pixels.push_back(at(area.x + x, area.y + y));
  }
  return part;
}

Renderer& shared_renderer(const RendererOptions& options) {
  const CullingOptions& culling = options.culling;
  const auto key =
      std::tuple(options.samples, options.prepass, culling.strategy, culling.grid.x, culling.grid.y, culling.grid.z,
                 culling.slices, culling.tile_depth, culling.max_pool_bytes, options.shadow_bytes);
  static auto* const renderers = new std::map<decltype(key), Renderer>();
  if (!renderers->contains(key)) {
    RendererOptions blocking = options;
    blocking.specialisation = Specialisation::blocking;
    renderers->emplace(key, ok(Renderer::create(device().get(), blocking)));
  }
  return renderers->at(key);
}

Picture read_picture(WGPUTexture texture) {
  Picture picture{{wgpuTextureGetWidth(texture), wgpuTextureGetHeight(texture)}};
  const std::vector<std::uint8_t> texels = ok(device().read(texture));
  picture.pixels.resize(std::size_t{picture.size.x} * picture.size.y);
  const std::size_t texel_bytes = texels.size() / picture.pixels.size();
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    const std::uint8_t* texel = &texels[i * texel_bytes];
    picture.pixels[i] = {texel[0], texel[1], texel[2]};
    if (texel_bytes > 4) std::memcpy(&picture.pixels[i].x, texel, sizeof(glm::vec3));
  }
  return picture;
}

Picture draw_into(WGPUTextureFormat format, Renderer& renderer, const Scene& scene, const Camera& camera,
                  glm::uvec2 size, const DrawOptions& options) {
  const Owned<WGPUTexture> target = ok(device().make_target(size.x, size.y, format));
  ok(device().submit(
      [&](WGPUCommandEncoder encoder) { return renderer.draw(encoder, scene, camera, {target.get()}, options); }));
  return read_picture(target.get());
}

Picture draw_with_shadows(Renderer& renderer, const Scene& scene, const Camera& camera, glm::uvec2 size,
                          DrawOptions options) {
  options.linear_output = true;
  const float exposure = options.exposure.value_or(1);
  options.exposure = exposure;
  Picture picture = draw_into(WGPUTextureFormat_RGBA32Float, renderer, scene, camera, size, options);
  for (glm::vec3& pixel : picture.pixels) pixel /= exposure;
  return picture;
}

Picture draw(Renderer& renderer, const Scene& scene, const Camera& camera, glm::uvec2 size, DrawOptions options) {
  options.shadows = false;
  return draw_with_shadows(renderer, scene, camera, size, options);
}

Statistics measure(Renderer& renderer, const Scene& scene, const Camera& camera, glm::uvec2 size) {
  for (const Show show : {Show::overdraw, Show::heatmap}) draw(renderer, scene, camera, size, {.show = show});
  Statistics statistics;
  renderer.read_statistics([&](const Statistics& read) { statistics = read; });
  ok(device().wait());
  return statistics;
}

testing::AssertionResult is_same(const Picture& actual, const Picture& expected) {
  if (actual.size != expected.size) return testing::AssertionFailure() << "the sizes differ";
  for (std::size_t i = 0; i < actual.pixels.size(); ++i) {
    for (glm::length_t c = 0; c < 3; ++c) {
      // Three steps of a half float, as each blended layer rounds again, and a few of its smallest.
      if (std::abs(actual.pixels[i][c] - expected.pixels[i][c]) <= 3e-3F * expected.pixels[i][c] + 1e-6F) continue;
      return testing::AssertionFailure() << "pixel " << i % actual.size.x << ", " << i / actual.size.x << " has "
                                         << actual.pixels[i][c] << " and not " << expected.pixels[i][c];
    }
  }
  return testing::AssertionSuccess();
}

std::span<const Configuration> every_configuration() {
  static const std::vector<Configuration> configurations{
      {"clustered", {.samples = 1}},
      {"clustered, MSAA", {}},
      {"clustered, no prepass", {.prepass = false}},
      {"clustered, no pool", {.culling = {.max_pool_bytes = 0}}},
      {"clustered, a small pool", {.culling = {.max_pool_bytes = 2048}}},
      {"grid", {.culling = {.strategy = Culling::grid}}},
      {"grid, a small pool", {.culling = {.strategy = Culling::grid, .max_pool_bytes = 2048}}},
      {"grid, linear, no prepass",
       {.samples = 1, .prepass = false, .culling = {Culling::grid, {17, 10, 7}, Slices::linear}}},
      {"tiled", {.culling = {.strategy = Culling::tiled}}},
      {"tiled, no depth", {.culling = {.strategy = Culling::tiled, .tile_depth = false}}},
      {"tiled, a small pool", {.culling = {.strategy = Culling::tiled, .max_pool_bytes = 256}}},
      {"object", {.culling = {.strategy = Culling::object}}},
      {"object, a small pool", {.culling = {.strategy = Culling::object, .max_pool_bytes = 256}}}};
  return configurations;
}

Picture expect_every_configuration_agrees(const Scene& scene, const Camera& camera, glm::uvec2 size) {
  // An adapter may take the centroid of the samples that passed the depth test, so the prepass can move it.
  std::map<std::pair<std::uint32_t, bool>, Picture> references;
  for (const auto& [name, options] : every_configuration()) {
    Picture& reference = references[{options.samples, options.prepass}];
    if (reference.pixels.empty())
      reference = draw(shared_renderer({options.samples, options.prepass, {Culling::none}}), scene, camera, size);
    EXPECT_TRUE(is_same(draw(shared_renderer(options), scene, camera, size), reference)) << name;
  }
  EXPECT_TRUE(is_same(references[{1, false}], references[{1, true}])) << "without the prepass";
  return references[{1, true}];
}

}  // namespace farol::test
