#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "farol/animation.hpp"
#include "farol/bounds.hpp"
#include "farol/camera.hpp"
#include "farol/light_set.hpp"
#include "farol/material.hpp"
#include "farol/mesh.hpp"

namespace farol {

/// A mesh placed in the world. Objects that share a mesh and a material are instanced in one draw call.
struct Object {
  static constexpr std::string_view noun = "object";
  static constexpr std::uint32_t max_count = 1U << 21;

  MeshHandle mesh;                ///< Without one nothing is drawn.
  MaterialHandle material;        ///< Without one it is drawn with `Material{}`.
  glm::mat4 world_from_mesh{1};   ///< Affine; may mirror.
  LayerMask layers = all_layers;  ///< A light affects it if their masks share a bit.
  PoseHandle pose;                ///< Without one the mesh is drawn as stored.
  bool casts_shadow = true;       ///< Blended and transmissive surfaces never do.
  bool receives_shadow = true;
};

using ObjectHandle = Handle<Object>;

/// Refuses a transform that is not finite.
Status check(const Object& object);

/// Everything that is drawn, as plain data on the CPU. It belongs to no device, so many renderers can draw it.
struct Scene {
  Collection<Image> images;
  Collection<Material> materials;
  Collection<Mesh> meshes;
  Collection<Pose> poses;
  Collection<Object> objects;
  LightSet lights;
  std::vector<Camera> cameras;
  Animations animations;
  /// Light from far away, in cd/m²: equirectangular, with +Y at the top and +X in the middle. A renderer prefilters it
  /// whenever the pointer changes.
  std::shared_ptr<const HdrImage> environment;
  /// The point of the scene's file that lies at (0, 0, 0) in world space, in metres. It is zero unless the file's
  /// coordinates are too large for floats, as surveyed ones are. Subtract it from a position in the file to get one in
  /// the scene. Renderers do not read it.
  glm::dvec3 origin{0};
};

/// An environment of white soft boxes, for a scene that has no light of its own. It averages a little under 1 cd/m².
HdrImage make_studio();

/// A box around the objects in their poses. Costs a pass over the objects and over each mesh's positions.
Bounds bounds_of(const Scene& scene);

/// A level view from inside the scene if walls enclose its lights, and otherwise nothing. `bounds` are the scene's.
/// Casts up to 100,000 rays on the CPU if any light lies inside the bounds.
std::optional<Camera> view_of_inside(const Scene& scene, const Bounds& bounds, float vertical_fov);

struct ScatterOptions {
  std::uint32_t count = 0;
  std::optional<float> range;  ///< Metres, above 0. By default about 16 lights reach any point.
  std::uint64_t seed = 0;
};

/// Adds coloured point lights inside `bounds`, the same on every platform for the same options. Flat bounds
/// are thickened so that lights stand off the surface; empty ones count as a cube of 1 m around the origin.
Status scatter_lights(LightSet& lights, const Bounds& bounds, const ScatterOptions& options);

}  // namespace farol
