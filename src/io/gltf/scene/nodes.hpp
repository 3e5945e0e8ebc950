#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <optional>
#include <string>
#include <vector>

#include "io/gltf/animation/animator.hpp"

namespace farol::io::gltf {

/// Where one of the file's nodes is at rest, and what hangs on it.
struct Node {
  glm::dmat4x3 world_from_node{1};
  std::uint32_t parent = no_index;
  std::uint32_t mesh = no_index;
  std::uint32_t light = no_index;
  std::uint32_t camera = no_index;
  std::uint32_t rig_node = no_index;
  bool in_scene = false;     ///< Whether it belongs to the scene that is read.
  bool visible = true;       ///< False if it or a node above it is hidden.
  bool ever_visible = true;  ///< At rest or by an animation.
  bool moves = false;        ///< Whether an animation moves or hides it or a node above it.

  [[nodiscard]] bool shown() const { return in_scene && ever_visible; }
  [[nodiscard]] NodeState rest() const { return {world_from_node, visible}; }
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

  /// A node's index in the rig. One that stands still joins the rig when it is first asked for.
  std::uint32_t in_rig(std::uint32_t index);

 private:
  void inherit_from_parents();
  void inherit(std::uint32_t index);
  void add_if_moving(std::uint32_t index);

  const Document* document_;
  Animator* animator_;
  std::vector<Node> nodes_;
};

}  // namespace farol::io::gltf
