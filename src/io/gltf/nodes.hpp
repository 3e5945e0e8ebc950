#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

#include "io/gltf/document.hpp"

namespace farol::io::gltf {

/// Where one of the file's nodes is, and what hangs on it.
struct Node {
  glm::dmat4x3 world_from_node{1};
  std::uint32_t parent = no_index;
  std::uint32_t mesh = no_index;
  std::uint32_t light = no_index;
  std::uint32_t camera = no_index;
  bool in_scene = false;  ///< Whether it belongs to the default scene.
  bool visible = true;    ///< False if it or a node above it is hidden.

  [[nodiscard]] bool shown() const { return in_scene && visible; }
};

/// All nodes, in the file's order. Refuses any that do not form trees.
std::vector<Node> read_nodes(Document& document);

/// Scales, then rotates by the quaternion (x, y, z, w) of any length, then translates.
glm::dmat4 compose(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale);

}  // namespace farol::io::gltf
