#pragma once

#include <glm/glm.hpp>

#include "demos/stage.hpp"
#include "farol/material.hpp"

// Materials and colours that the demos share. Colours are linear RGB.
namespace farol::demos {

inline constexpr glm::vec3 flame_color{1, 0.5F, 0.17F};
inline constexpr glm::vec3 filament_color{1, 0.72F, 0.45F};
inline constexpr glm::vec3 moon_color{0.25F, 0.45F, 1};

Material plain(glm::vec3 color, float roughness);
Material metal(glm::vec3 color, float roughness);

/// A lamp's body. It is seen, but lights nothing.
Material glowing(glm::vec3 color, float nits);

Material colored(Material material, glm::vec3 color);

/// Polished, white, with grey veins.
Material marble(Stage& stage);

struct Masonry {
  glm::vec2 stone_metres;
  float joint_metres;   ///< From the middle of a joint to the stone's full height.
  float relief_metres;  ///< Of the stone's face.
  float tone_spread;    ///< How much darker than the palest stone the darkest is, from 0 to 1.
  float wetness = 0;    ///< The share of it that is glossy.
};

/// Pale stones in courses.
Material masonry(Stage& stage, const Masonry& style);

/// Pale and uneven, as plaster, lacquer, moss or water are at their own scales.
Material mottled(Stage& stage, float size_metres, float relief_metres, float contrast, float roughness);

}  // namespace farol::demos
