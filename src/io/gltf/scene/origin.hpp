#pragma once
// A float resolves only half a metre at 6,000 km, where surveyed coordinates lie. The loader therefore composes
// transforms in double precision, and subtracts an origin near the scene before it rounds them to floats.

#include <cstdint>
#include <functional>
#include <glm/glm.hpp>
#include <optional>
#include <vector>

#include "farol/bounds.hpp"

namespace farol::io::gltf {

/// Beyond this distance, consecutive floats are half a millimetre apart or more, which shows in a close view.
inline constexpr double far_metres = 4096;

/// Gives a node's transform in the file's coordinates, from the node's index.
using NodeTransforms = std::function<glm::dmat4x3(std::uint32_t)>;

/// The place and size of an object, in the file's coordinates.
struct Sphere {
  glm::dvec3 center{0};
  double radius = 0;
};

Sphere sphere_around(const Bounds& bounds_mesh, const glm::dmat4& world_from_mesh);

/// A round position near the `contents` that are closest to `viewpoint`, or else near the bulk of them. It is zero
/// unless they are far from the file's origin both in metres and for their size.
glm::dvec3 choose_origin(std::vector<Sphere> contents, std::optional<glm::dvec3> viewpoint);

/// What to subtract from a mesh's vertices so that they are small. The subtraction is exact in floats. It is zero
/// unless the vertices hold a far offset, which the mesh's transform or `origin` then cancels.
glm::vec3 vertex_offset(const Bounds& bounds_mesh, const glm::dmat4& world_from_mesh, glm::dvec3 origin);

}  // namespace farol::io::gltf
