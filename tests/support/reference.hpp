#pragma once
// A slow renderer on the CPU, in doubles and straight from the glTF specification. It shares no code with the shaders.

#include <optional>

#include "farol/scene.hpp"
#include "support/pictures.hpp"

namespace farol::test {

struct Arrival {
  glm::dvec3 toward_light{0};
  glm::dvec3 lux{0};  ///< On a surface that faces the light.
};

Arrival arrival_at(const Light& light, glm::dvec3 point);

struct Hit {
  glm::dvec3 point{0};
  glm::dvec3 normal{0};
  glm::dvec3 toward_eye{0};
  Material material;
  LayerMask layers = all_layers;
};

/// The nearest surface that faces the camera, seen through the centre of a pixel.
std::optional<Hit> cast_ray(const Scene& scene, const Camera& camera, glm::uvec2 size, glm::uvec2 pixel);

/// The luminance towards the eye, without textures.
glm::dvec3 shade(const Hit& hit, const LightSet& lights);

/// Whether a picture of one sample a pixel has the CPU's values, at every `stride`th pixel, and at least one is lit.
testing::AssertionResult matches_cpu(const Picture& picture, const Scene& scene, const Camera& camera,
                                     std::uint32_t stride = 7, double tolerance = 0.01);

}  // namespace farol::test
