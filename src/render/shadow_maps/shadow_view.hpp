#pragma once

#include <glm/glm.hpp>

#include "farol/light.hpp"
#include "lights/lists/view.hpp"
#include "render/common/convex_volume.hpp"

namespace farol::render {

struct Sphere {
  glm::vec3 centre{0};
  float radius = 0;
};

/// The view for which shadows are chosen and sized.
class ShadowView {
 public:
  /// `receivers` bounds everything in view, and must not be empty.
  ShadowView(const lights::ViewGeometry& geometry, const glm::mat4& clip_from_offset, const Bounds& receivers,
             const Bounds& casters);

  [[nodiscard]] const lights::ViewGeometry& geometry() const { return geometry_; }
  [[nodiscard]] glm::vec3 eye() const { return geometry_.uniform().eye; }
  /// The planes are relative to the eye, and have unit normals.
  [[nodiscard]] const Planes& frustum() const { return frustum_; }
  [[nodiscard]] const Bounds& receivers() const { return receivers_; }
  /// Bounds every caster. It is quantised, so it seldom changes as they move.
  [[nodiscard]] const Sphere& casters() const { return casters_; }

  /// How large a pixel is at a distance from the eye.
  [[nodiscard]] float pixel_metres(float distance) const { return pixel_at_eye_ + pixel_per_metre_ * distance; }

  /// How far a light's shadows can matter: its range, or the distance to the farthest receiver if that is less.
  [[nodiscard]] float reach_of(const Light& light) const;

  [[nodiscard]] bool holds(glm::vec3 point) const;
  /// Whether a square pyramid may intersect the frustum. It extends from `tip` along the last of `axes`, and `tangent`
  /// is the tangent of its half angle.
  [[nodiscard]] bool touches(glm::vec3 tip, const glm::mat3& axes, float tangent, float length) const;

 private:
  const lights::ViewGeometry& geometry_;
  Planes frustum_;
  Bounds receivers_;
  Sphere casters_;
  float pixel_at_eye_;
  float pixel_per_metre_;
};

/// Rounds a length up on a logarithmic scale, so that small changes seldom change the result.
float round_up_length(float metres, float steps_per_doubling);

}  // namespace farol::render
