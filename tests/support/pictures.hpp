#pragma once
// Drawing and comparing pictures.

#include <span>
#include <string>
#include <vector>

#include "farol/renderer.hpp"
#include "support/device.hpp"

namespace farol::test {

struct Picture {
  glm::uvec2 size{0};
  std::vector<glm::vec3> pixels;

  [[nodiscard]] glm::vec3 at(std::uint32_t x, std::uint32_t y) const { return pixels.at(y * size.x + x); }
  [[nodiscard]] glm::vec3 middle() const { return at(size.x / 2, size.y / 2); }
  [[nodiscard]] glm::vec3 mean() const;
  /// The share of pixels that are not black.
  [[nodiscard]] double lit_share() const;
  [[nodiscard]] Picture cropped(const Viewport& area) const;
  bool operator==(const Picture&) const = default;
};

/// Odd, so that a pixel lies on the camera's axis, and no multiple of any tile.
inline constexpr glm::uvec2 usual_size{101, 67};
inline const RendererOptions one_sample{.samples = 1};

/// A renderer that is kept for the rest of the program, with its pipelines.
Renderer& shared_renderer(const RendererOptions& options = one_sample);

/// The texels of an RGBA32Float target, or those of an RGBA8 one from 0 to 255.
Picture read_picture(WGPUTexture texture);

/// Draws with `options` as they are.
Picture draw_into(WGPUTextureFormat format, Renderer& renderer, const Scene& scene, const Camera& camera,
                  glm::uvec2 size, const DrawOptions& options);

/// Luminance in cd/m², or the numbers that `options.show` stands for.
Picture draw_with_shadows(Renderer& renderer, const Scene& scene, const Camera& camera, glm::uvec2 size = usual_size,
                          DrawOptions options = {});
/// The same without shadows.
Picture draw(Renderer& renderer, const Scene& scene, const Camera& camera, glm::uvec2 size = usual_size,
             DrawOptions options = {});
inline Picture draw(const Scene& scene, const Camera& camera, glm::uvec2 size = usual_size,
                    const DrawOptions& options = {}) {
  return draw(shared_renderer(), scene, camera, size, options);
}

/// Draws the heat map and the overdraw, and reads their statistics.
Statistics measure(Renderer& renderer, const Scene& scene, const Camera& camera, glm::uvec2 size = usual_size);

/// Whether every channel is finite and equal but for the rounding of half floats.
testing::AssertionResult is_same(const Picture& actual, const Picture& expected);

struct Configuration {
  std::string name;
  RendererOptions options;
};

/// Every strategy, with and without MSAA, the prepass and room for lists.
std::span<const Configuration> every_configuration();

/// Expects the picture of `none` from every configuration, in its first frame of this scene, and returns that picture.
Picture expect_every_configuration_agrees(const Scene& scene, const Camera& camera, glm::uvec2 size = usual_size);

}  // namespace farol::test
