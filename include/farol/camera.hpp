#pragma once

#include <glm/glm.hpp>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "farol/bounds.hpp"
#include "farol/result.hpp"

namespace farol {

struct Perspective {
  float vertical_fov = glm::radians(50.0F);  ///< Radians, between 0 and pi.
  float aspect = 0;  ///< Width over height of what must be in view; 0 for any. The view grows to fit its target.
  float near_plane = 0.05F;                                  ///< Metres, above 0.
  float far_plane = std::numeric_limits<float>::infinity();  ///< Metres.
};

struct Orthographic {
  float half_width = 1;   ///< Metres that must be in view. The view grows to fit its target.
  float half_height = 1;  ///< Likewise.
  float near_plane = 0;   ///< Metres; may be negative.
  float far_plane = 100;  ///< Metres.
};

/// A projection matrix that the program supplies. It may have either handedness, and be off-centre or oblique.
struct CustomProjection {
  glm::mat4 clip_from_view{1};  ///< With depth from 0 to 1.
  bool reversed_depth = false;  ///< Whether 1 is near.
};

using Projection = std::variant<Perspective, Orthographic, CustomProjection>;

/// Looks along its own -Z with +Y up, as in glTF.
struct Camera {
  std::string name;
  glm::mat4 world_from_view{1};
  Projection projection;
  std::string node_name;  ///< The name of its glTF node, which `find_camera` also accepts.
};

/// Refuses non-finite numbers, a matrix with no inverse and values outside the ranges given above.
Status check(const Camera& camera);

/// The camera with that index, or else the first with that name or node name. The error lists the choices.
Result<Camera> find_camera(std::span<const Camera> cameras, std::string_view index_or_name);

/// The projection for a target of `aspect`, width over height. Depth is reversed: 1 is near and 0 far.
glm::dmat4 reversed_clip_from_view(const Projection& projection, double aspect);

/// A camera at `eye` that looks at `target`, with +Y up. `eye` must differ from `target`.
Camera look_at(glm::vec3 eye, glm::vec3 target, const Projection& projection = Perspective{});

/// The same, with clip planes that cut nothing visible off `scene`.
Camera look_at(glm::vec3 eye, glm::vec3 target, float vertical_fov, const Bounds& scene);

/// A camera above and to the side of `scene` that has all of it in view on a target of `aspect`.
Camera frame(const Bounds& scene, float aspect, float vertical_fov = Perspective{}.vertical_fov);

/// The same, but far enough back that the scene stays in view while the camera orbits its centre.
Camera frame_all_round(const Bounds& scene, float aspect, float vertical_fov = Perspective{}.vertical_fov);

}  // namespace farol
