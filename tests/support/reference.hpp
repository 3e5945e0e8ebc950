#pragma once
// A slow renderer on the CPU, in doubles and straight from the glTF specification. It shares no code with the shaders.

#include <optional>
#include <vector>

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

/// A scene's triangles in their poses, for rays to meet. Alpha is ignored.
class Tracer {
 public:
  explicit Tracer(const Scene& scene);

  /// The nearest surface that faces the camera, seen through a point of the picture.
  [[nodiscard]] std::optional<Hit> see(const Camera& camera, glm::uvec2 size, glm::dvec2 pixel) const;
  /// Whether either side of any triangle lies between a point and a light.
  [[nodiscard]] bool shadows(const Hit& hit, const Light& light) const;

 private:
  struct Triangle {
    glm::dvec3 corner;
    glm::dvec3 first_edge;
    glm::dvec3 second_edge;
    glm::dvec3 normal;
  };
  struct Body {
    glm::dvec3 centre{0};
    double radius = 0;
    std::vector<Triangle> triangles;
    const Object* object = nullptr;
  };

  /// Calls `found(distance, triangle, object)` for each triangle on the line.
  void trace(glm::dvec3 origin, glm::dvec3 direction, const auto& found) const;

  const Scene& scene_;
  std::vector<Body> bodies_;
};

/// The nearest surface that faces the camera, seen through the centre of a pixel.
std::optional<Hit> cast_ray(const Scene& scene, const Camera& camera, glm::uvec2 size, glm::uvec2 pixel);

/// The luminance towards the eye, without textures, and with shadows if there are `casters`.
glm::dvec3 shade(const Hit& hit, const LightSet& lights, const Tracer* casters = nullptr);

/// Whether a picture of one sample a pixel has the CPU's values, at every `stride`th pixel, and at least one is lit.
testing::AssertionResult matches_cpu(const Picture& picture, const Scene& scene, const Camera& camera,
                                     std::uint32_t stride = 7, double tolerance = 0.01);

}  // namespace farol::test
