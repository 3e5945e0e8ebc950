#pragma once

#include <glm/glm.hpp>

#include "demos/stage.hpp"

namespace farol::demos {

struct Sky {
  float radius;            ///< Metres from the origin.
  glm::vec3 horizon_nits;  ///< Also the colour of the clouds.
  glm::vec3 zenith_nits;
};

/// A glowing dome with thin clouds. It lights nothing.
void add_sky(Stage& stage, const Sky& sky);

}  // namespace farol::demos
