#pragma once

#include <array>
#include <glm/glm.hpp>
#include <vector>

#include "demos/placement.hpp"
#include "farol/mesh.hpp"

// Indexed meshes with normals, and texture coordinates in metres.
namespace farol::demos {

/// A cross-section, as points whose x is outwards and y is up. The surface faces to the right of the direction of
/// travel, so a rising profile faces outwards. Gentle bends are shaded smoothly, and sharp ones stay edges.
using Profile = std::vector<glm::vec2>;

/// Points on a circle, from one angle to another, counted from outwards towards up.
Profile arc(glm::vec2 center, float radius, float from_degrees, float to_degrees, int steps);

/// Adds `part` to `whole`.
void append(Mesh& whole, const Mesh& part, const glm::mat4& whole_from_part = in_place);

Mesh tinted(Mesh mesh, glm::vec3 color);
Mesh with_uv_offset(Mesh mesh, glm::vec2 offset);

/// A flat face, its corners counter-clockwise. Upright textures stay upright on it.
Mesh quad(const std::array<glm::vec3, 4>& corners);

/// A level rectangle that faces up, from corners given as (x, z).
Mesh ground(glm::vec2 low, glm::vec2 high, float height = 0);

/// A rectangle in the XY plane that faces +Z.
Mesh panel(glm::vec2 low, glm::vec2 high);

Mesh box(glm::vec3 low, glm::vec3 high);

/// A box that stands on the origin.
Mesh block(float width, float height, float depth);

/// The profile revolved about the Y axis, from +X towards -Z.
Mesh lathe(const Profile& profile, int segments, float degrees = 360);

/// The profile extruded along X, centred on the origin, with outwards as +Z. Its ends are open.
Mesh moulding(const Profile& profile, float length);

/// The profile swept around a horizontal rectangle, with mitred corners.
Mesh frame(const Profile& profile, glm::vec2 half_size);

/// The profile swept over the upper half of a circle in the XY plane, with its x as the radius and its y as Z.
Mesh arch_moulding(const Profile& profile, int segments = 20);

/// The wall above a round arch that springs from y = 0, centred in X and Z.
Mesh arch_wall(float width, float height, float thickness, float radius);

Mesh sphere(float radius, int segments);

/// A level ring.
Mesh torus(float radius, float tube_radius, int segments, int tube_segments = 10);

/// An open tube between two points.
Mesh rod(glm::vec3 from, glm::vec3 to, float radius, int segments = 5);

}  // namespace farol::demos
