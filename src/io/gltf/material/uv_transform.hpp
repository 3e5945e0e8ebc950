#pragma once

#include <cmath>
#include <glm/glm.hpp>

#include "io/json.hpp"

namespace farol::io::gltf {

/// KHR_texture_transform: scales, rotates counter-clockwise as seen with v pointing down, then offsets.
struct UvTransform {
  glm::dvec2 offset{0};
  double rotation = 0;
  glm::dvec2 scale{1};

  [[nodiscard]] glm::mat3x2 image_from_uv() const {
    return glm::dmat3x2(scale.x * glm::dvec2(std::cos(rotation), -std::sin(rotation)),
                        scale.y * glm::dvec2(std::sin(rotation), std::cos(rotation)), offset);
  }
};

inline UvTransform read_uv_transform(Json transform) {
  return {transform["offset"].numbers(glm::dvec2(0)), transform["rotation"].number(0),
          transform["scale"].numbers(glm::dvec2(1))};
}

}  // namespace farol::io::gltf
