#pragma once

#include <glm/glm.hpp>

#include "lights/view.hpp"
#include "render/convex_volume.hpp"

namespace farol::render {

struct Sphere {
  glm::vec3 centre{0};
  float radius = 0;
};

/// The view for which shadows are chosen and sized.
class ShadowView {
 public:
  /// `receivers` is a box around all that is in view, and not empty.
  ShadowView(const lights::ViewGeometry& geometry, const glm::mat4& clip_from_offset, const Bounds& receivers,
             const Bounds& casters);

  [[nodiscard]] const lights::ViewGeometry& geometry() const { return geometry_; }
  [[nodiscard]] glm::vec3 eye() const { return geometry_.uniform().eye; }
  [[nodiscard]] const Bounds& receivers() const { return receivers_; }
  /// Holds every caster, and seldom changes as they move.
  [[nodiscard]] const Sphere& casters() const { return casters_; }

  /// How large a pixel is at a distance from the eye.
  [[nodiscard]] float pixel_metres(float distance) const { return pixel_at_eye_ + pixel_per_metre_ * distance; }

  [[nodiscard]] bool holds(glm::vec3 point) const { return is_within(point, 0); }
  /// Whether a sphere may hold a visible point.
  [[nodiscard]] bool touches(const Sphere& sphere) const;
  /// Likewise a square pyramid along the last of `axes`, which is `tangent` wide at each side for each metre.
  [[nodiscard]] bool touches(glm::vec3 tip, const glm::mat3& axes, float tangent, float length) const;

 private:
  [[nodiscard]] bool is_within(glm::vec3 point, float margin) const;

  const lights::ViewGeometry& geometry_;
  Planes frustum_;  // With normals of unit length.
  Bounds receivers_;
  Sphere casters_;
  float pixel_at_eye_;
  float pixel_per_metre_;
};

/// The next of the lengths that lie `steps_per_doubling` apart, so that small changes leave it as it is.
float round_up_length(float metres, float steps_per_doubling);

}  // namespace farol::render
