#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/bvh/quads.hpp"

namespace farol {

enum class Closure : std::uint8_t {
  open,
  nearly_closed,  ///< Its openings lie together and are small, as a bulb's neck is.
  closed,
};

/// A connected part of a mesh.
struct Shell {
  glm::vec3 size{0};  ///< Of its bounding box.
  Closure closure = Closure::open;
  bool faces_inward = false;
};

struct Shells {
  std::vector<Shell> shells;
  std::vector<std::uint32_t> shell_of_quad;
};

/// Vertices at the same place count as one, so seams in normals or texture coordinates do not open a shell.
Shells find_shells(const Mesh& mesh, std::span<const Quad> quads);

}  // namespace farol
