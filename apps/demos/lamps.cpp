#include "demos/lamps.hpp"

#include "demos/shapes.hpp"

namespace farol::demos {

Prop bulb(MaterialHandle glow, float radius, const PointLight& light) {
  Prop prop;
  prop.add(glow, sphere(radius, 8));
  prop.add(light);
  return prop;
}

SpotLight soft_spot(const PointLight& source, glm::vec3 direction, float half_angle_degrees) {
  return {.position = source.position,
          .direction = direction,
          .color = source.color,
          .candela = source.candela,
          .range = source.range,
          .outer_angle = glm::radians(half_angle_degrees)};
}

Prop festoon(const Festoon& span, MaterialHandle wire, const Prop& lamp) {
  Prop prop;
  glm::vec3 previous = span.from;
  for (const float along : spread(span.lamp_count, 0, 1)) {
    const glm::vec3 point =
        glm::mix(span.from, span.to, along) - glm::vec3(0, 4 * span.sag_metres * along * (1 - along), 0);
    prop.add(wire, rod(previous, point, span.wire_radius, 3));
    // The lamp hangs below the wire, which would otherwise shadow it completely.
    prop.add(lamp, at(point - glm::vec3(0, 4 * span.wire_radius, 0)));
    previous = point;
  }
  prop.add(wire, rod(previous, span.to, span.wire_radius, 3));
  return prop;
}

}  // namespace farol::demos
