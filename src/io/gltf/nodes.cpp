// 1. Read each node's own transform, and note its children's parent.
// 2. Mark the roots of the default scene.
// 3. Carry transforms and visibility down from the roots. Loops, not recursion: a chain may be millions long.

#include "io/gltf/nodes.hpp"

#include <glm/gtc/quaternion.hpp>
#include <limits>

namespace farol::io::gltf {
namespace {

std::uint32_t optional_index(const Table& table, Json reference) {
  return reference ? table.index(reference) : no_index;
}

glm::dmat4 parent_from_node(Json node) {
  if (const Json matrix = node["matrix"]) return matrix.numbers(glm::dmat4(1));
  return compose(node["translation"].numbers(glm::dvec3(0)), node["rotation"].numbers(glm::dvec4(0, 0, 0, 1)),
                 node["scale"].numbers(glm::dvec3(1)));
}

void read_node(const Document& document, std::uint32_t index, std::vector<Node>& nodes) {
  document.nodes.read(index, [&](Json object) {
    Node& node = nodes[index];
    node.world_from_node = glm::dmat4x3(parent_from_node(object));
    node.mesh = optional_index(document.meshes, object["mesh"]);
    node.camera = optional_index(document.cameras, object["camera"]);
    node.light = optional_index(document.lights, extension(object, "KHR_lights_punctual")["light"]);
    node.visible = extension(object, "KHR_node_visibility")["visible"].boolean(true);

    const Json children = object["children"];
    for (std::uint32_t i = 0; i < children.size(); ++i) {
      const std::uint32_t child = document.nodes.index(children.at(i));
      if (nodes[child].parent != no_index) {
        fail("its child, {}, already has the parent {}; nodes must form trees, without cycles or shared children",
             document.nodes.describe(child), document.nodes.describe(nodes[child].parent));
      }
      nodes[child].parent = index;
    }
  });
}

void require_inside_floats(const glm::dmat4x3& world_from_node) {
  for (glm::length_t column = 0; column < 4; ++column) {
    if (!glm::all(
            glm::lessThanEqual(glm::abs(world_from_node[column]), glm::dvec3(std::numeric_limits<float>::max())))) {
      fail("its transform in the world is past the limit of {}", std::numeric_limits<float>::max());
    }
  }
}

void inherit_from_parents(const Document& document, std::vector<Node>& nodes) {
  enum class State : std::uint8_t { unseen, waiting, done };
  std::vector<State> states(nodes.size(), State::unseen);
  std::vector<std::uint32_t> waiting;
  for (std::uint32_t start = 0; start < nodes.size(); ++start) {
    for (std::uint32_t index = start; index != no_index && states[index] != State::done; index = nodes[index].parent) {
      if (states[index] == State::waiting) fail("{} is its own ancestor, in a cycle", document.nodes.describe(index));
      states[index] = State::waiting;
      waiting.push_back(index);
    }
    for (; !waiting.empty(); waiting.pop_back()) {
      states[waiting.back()] = State::done;
      Node& node = nodes[waiting.back()];
      if (node.parent == no_index) continue;
      if (node.in_scene) {
        fail(
            "{} is both a root of the scene and a child of {}; nodes must form trees, without cycles or shared "
            "children",
            document.nodes.describe(waiting.back()), document.nodes.describe(node.parent));
      }
      const Node& parent = nodes[node.parent];
      node.world_from_node = parent.world_from_node * glm::dmat4(node.world_from_node);
      node.in_scene = parent.in_scene;
      node.visible = node.visible && parent.visible;
      document.nodes.read(waiting.back(), [&](Json) { require_inside_floats(node.world_from_node); });
    }
  }
}

void mark_roots(Document& document, std::vector<Node>& nodes) {
  const Json chosen = document.root["scene"];
  if (!chosen && document.scenes.size() == 0) {
    for (Node& node : nodes) node.in_scene = node.parent == no_index;
    return;
  }
  const std::uint32_t shown = chosen ? document.scenes.index(chosen) : 0;
  document.scenes.read(shown, [&](Json scene) {
    const Json roots = scene["nodes"];
    for (std::uint32_t i = 0; i < roots.size(); ++i) nodes[document.nodes.index(roots.at(i))].in_scene = true;
  });
  for (std::uint32_t index = 0; index < document.scenes.size(); ++index) {
    if (index != shown) document.ignore(document.scenes.describe(index));
  }
}

}  // namespace

glm::dmat4 compose(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale) {
  const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(rotation.w, glm::dvec3(rotation))));
  return {{axes[0] * scale.x, 0}, {axes[1] * scale.y, 0}, {axes[2] * scale.z, 0}, {translation, 1}};
}

std::vector<Node> read_nodes(Document& document) {
  require_at_most("node count", document.nodes.size(), max_nodes);
  std::vector<Node> nodes(document.nodes.size());
  for (std::uint32_t index = 0; index < nodes.size(); ++index) read_node(document, index, nodes);
  mark_roots(document, nodes);
  inherit_from_parents(document, nodes);
  return nodes;
}

}  // namespace farol::io::gltf
