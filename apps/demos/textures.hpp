#pragma once

#include <functional>
#include <glm/glm.hpp>

#include "demos/stage.hpp"
#include "farol/material.hpp"

namespace farol::demos {

/// Smooth noise from 0 to 1 that repeats with `uv` every 1. Its coarsest octave has `cells` cells a repeat.
float noise(glm::vec2 uv, glm::ivec2 cells, int octaves, int seed);

/// Paints an sRGB texture from a function of (u, v), each from 0 to 1, that gives linear RGBA. One repeat of it covers
/// `size_metres`.
Texture paint(Stage& stage, int side_pixels, glm::vec2 size_metres,
              const std::function<glm::vec4(glm::vec2)>& color_at);

struct SurfacePoint {
  glm::vec3 color{1};  ///< Linear RGB.
  float roughness = 1;
  float height_metres = 0;
};

/// A material with colour, roughness and normal maps, from a function as for `paint`.
Material bake(Stage& stage, int side_pixels, glm::vec2 size_metres,
              const std::function<SurfacePoint(glm::vec2)>& point_at);

}  // namespace farol::demos
