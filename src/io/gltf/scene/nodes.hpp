#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <optional>
#include <string>
#include <vector>

#include "io/gltf/animation/animator.hpp"

namespace farol::io::gltf {

/// One of the file's nodes: its rest pose in the world, and what is attached to it.
struct Node {
  NodeState rest;
  std::uint32_t parent = no_index;
  std::uint32_t mesh = no_index;
  std::uint32_t light = no_index;
  std::uint32_t camera = no_index;
  std::uint32_t rig_node = no_index;
  bool in_scene = false;     ///< Whether it belongs to the scene that is read.
  bool ever_visible = true;  ///< Whether it is visible at rest, or an animation can make it so.
  bool moves = false;        ///< Whether an animation moves or hides it or a node above it.

  [[nodiscard]] bool shown() const { return in_scene && ever_visible; }
};

/// All nodes, in the file's order.
class Nodes {
 public:
  /// Refuses nodes that do not form trees. `scene` is an index or a name; without it, the file's default.
  Nodes(Document& document, Animator& animator, const std::optional<std::string>& scene);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size()); }
  const Node& operator[](std::uint32_t index) const { return nodes_[index]; }
  [[nodiscard]] auto begin() const { return nodes_.begin(); }
  [[nodiscard]] auto end() const { return nodes_.end(); }

  /// A node's index in the rig. A static node is added to the rig when it is first asked for.
  std::uint32_t in_rig(std::uint32_t index);

  /// Makes every world transform, static or animated, relative to a point of the file. Call it once.
  void set_origin(glm::dvec3 origin);

 private:
  void inherit_from_parents();
  void inherit_from_parent(std::uint32_t index);
  void add_if_moving(std::uint32_t index);

  const Document* document_;
  Animator* animator_;
  std::vector<Node> nodes_;
};

}  // namespace farol::io::gltf
