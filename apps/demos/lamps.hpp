#pragma once

#include <glm/glm.hpp>

#include "demos/stage.hpp"

namespace farol::demos {

/// A light at the origin, inside a glowing ball.
Prop bulb(MaterialHandle glow, float radius, const PointLight& light);

/// A spot whose beam fades all the way from its axis to `half_angle_degrees`.
SpotLight soft_spot(const PointLight& source, glm::vec3 direction, float half_angle_degrees);

struct Festoon {
  glm::vec3 from;
  glm::vec3 to;
  float sag_metres;
  int lamp_count;
  float wire_radius = 0.008F;
};

/// Lamps along a hanging wire.
Prop festoon(const Festoon& span, MaterialHandle wire, const Prop& lamp);

}  // namespace farol::demos
