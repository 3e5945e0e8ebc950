// 1. Read each node's local transform, and record it as the parent of its children.
// 2. Mark the roots of the chosen scene.
// 3. Propagate transforms and visibility down from the roots, and add the animated nodes to the rig on the way.
//    This uses a loop because a chain may be millions of nodes long, which would overflow the stack.

#include "io/gltf/scene/nodes.hpp"

#include <glm/gtc/quaternion.hpp>
#include <limits>

#include "scene/find_named.hpp"

namespace farol::io::gltf {
namespace {

std::uint32_t optional_index(const Table& table, Json reference) {
  return reference ? table.index(reference) : no_index;
}

Rig::Motion read_parts(Json node) {
  return {node["translation"].numbers(glm::dvec3(0)), node["rotation"].numbers(glm::dvec4(0, 0, 0, 1)),
          node["scale"].numbers(glm::dvec3(1))};
}

/// Splits a matrix into translation, rotation and scale.
Rig::Motion decompose(const glm::dmat4x3& matrix) {
  const glm::dvec3 scale(std::copysign(glm::length(matrix[0]), glm::determinant(glm::dmat3(matrix))),
                         glm::length(matrix[1]), glm::length(matrix[2]));
  if (scale.x * scale.y * scale.z == 0) return {.rest_translation = matrix[3], .rest_scale = scale};
  const glm::dquat turn = glm::quat_cast(glm::dmat3(matrix[0] / scale.x, matrix[1] / scale.y, matrix[2] / scale.z));
  return {matrix[3], {turn.x, turn.y, turn.z, turn.w}, scale};
}

NodeState read_local_transform(Json node) {
  if (const Json numbers = node["matrix"]) {
    const glm::dmat4x3 matrix(numbers.numbers(glm::dmat4(1)));
    return {matrix, unit_quaternion(decompose(matrix).rest_rotation)};
  }
  const Rig::Motion parts = read_parts(node);
  return {glm::dmat4x3(compose(parts.rest_translation, parts.rest_rotation, parts.rest_scale)),
          unit_quaternion(parts.rest_rotation)};
}

void read_node(const Document& document, std::uint32_t index, std::vector<Node>& nodes) {
  document.nodes.read(index, [&](Json object) {
    Node& node = nodes[index];
    node.rest = read_local_transform(object);
    node.mesh = optional_index(document.meshes, object["mesh"]);
    node.camera = optional_index(document.cameras, object["camera"]);
    node.light = optional_index(document.lights, extension(object, "KHR_lights_punctual")["light"]);
    node.ever_visible = node.rest.visible = extension(object, "KHR_node_visibility")["visible"].boolean(true);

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

std::uint32_t chosen_scene(const Document& document, const std::optional<std::string>& index_or_name) {
  if (!index_or_name) return document.root["scene"] ? document.scenes.index(document.root["scene"]) : 0;
  const auto name = [&](std::size_t index) { return name_of(document.scenes[static_cast<std::uint32_t>(index)]); };
  const Result<std::uint32_t> found = find_named("scene", document.scenes.size(), name, *index_or_name);
  if (!found) throw UnknownChoice(found.error().message);
  return *found;
}

void mark_roots(Document& document, const std::optional<std::string>& index_or_name, std::vector<Node>& nodes) {
  const std::uint32_t shown = chosen_scene(document, index_or_name);
  if (document.scenes.size() == 0) {
    for (Node& node : nodes) node.in_scene = node.parent == no_index;
    return;
  }
  document.scenes.read(shown, [&](Json scene) {
    const Json roots = scene["nodes"];
    for (std::uint32_t i = 0; i < roots.size(); ++i) nodes[document.nodes.index(roots.at(i))].in_scene = true;
  });
  for (std::uint32_t index = 0; index < document.scenes.size(); ++index) {
    if (index != shown) document.ignore(document.scenes.describe(index));
  }
}

}  // namespace

Nodes::Nodes(Document& document, Animator& animator, const std::optional<std::string>& scene)
    : document_(&document), animator_(&animator) {
  require_at_most("node count", document.nodes.size(), max_nodes);
  nodes_.resize(document.nodes.size());
  for (std::uint32_t index = 0; index < size(); ++index) read_node(document, index, nodes_);
  mark_roots(document, scene, nodes_);
  inherit_from_parents();
}

void Nodes::inherit_from_parents() {
  enum class State : std::uint8_t { unseen, waiting, done };
  std::vector<State> states(size(), State::unseen);
  std::vector<std::uint32_t> waiting;
  for (std::uint32_t start = 0; start < size(); ++start) {
    for (std::uint32_t index = start; index != no_index && states[index] != State::done; index = nodes_[index].parent) {
      if (states[index] == State::waiting) fail("{} is its own ancestor, in a cycle", document_->nodes.describe(index));
      states[index] = State::waiting;
      waiting.push_back(index);
    }
    for (; !waiting.empty(); waiting.pop_back()) {
      states[waiting.back()] = State::done;
      add_if_moving(waiting.back());
      inherit_from_parent(waiting.back());
    }
  }
}

void Nodes::inherit_from_parent(std::uint32_t index) {
  Node& node = nodes_[index];
  if (node.parent == no_index) return;
  if (node.in_scene) {
    fail("{} is both a root of the scene and a child of {}; nodes must form trees, without cycles or shared children",
         document_->nodes.describe(index), document_->nodes.describe(node.parent));
  }
  const Node& parent = nodes_[node.parent];
  node.rest = inherit(parent.rest, node.rest);
  node.in_scene = parent.in_scene;
  node.ever_visible = node.ever_visible && parent.ever_visible;
  document_->nodes.read(index, [&](Json) { require_inside_floats(node.rest.world_from_node); });
}

/// Must run before `inherit_from_parent`, while the node still holds its local transform.
void Nodes::add_if_moving(std::uint32_t index) {
  Node& node = nodes_[index];
  Rig& rig = animator_->rig();
  const Table& table = document_->nodes;
  const auto variable = [&](std::string_view path, std::uint32_t count) {
    return animator_->variable(table, index, path, count);
  };
  Rig::Node moving{.local = node.rest};
  if (animator_->targets(table, index)) {
    // glTF forbids a matrix on an animated node, but some exporters write one.
    Rig::Motion motion = table[index]["matrix"] ? decompose(node.rest.world_from_node) : read_parts(table[index]);
    motion.translation = variable("translation", 3);
    motion.rotation = variable("rotation", 4);
    motion.scale = variable("scale", 3);
    if (motion.translation.count + motion.rotation.count + motion.scale.count > 0) {
      moving.motion = static_cast<std::uint32_t>(rig.motions.size());
      rig.motions.push_back(motion);
    }
    moving.visible = variable("extensions/KHR_node_visibility/visible", 1);
    node.ever_visible = node.rest.visible || moving.visible.count > 0;
  }
  node.moves = moving.motion || moving.visible.count > 0 || (node.parent != no_index && nodes_[node.parent].moves);
  if (!node.moves) return;
  if (node.parent != no_index) moving.parent = in_rig(node.parent);
  node.rig_node = static_cast<std::uint32_t>(rig.nodes.size());
  rig.nodes.push_back(moving);
}

std::uint32_t Nodes::in_rig(std::uint32_t index) {
  Node& node = nodes_[index];
  if (node.rig_node == no_index) {
    Rig& rig = animator_->rig();
    node.rig_node = static_cast<std::uint32_t>(rig.nodes.size());
    rig.nodes.push_back({.local = node.rest});
    rig.nodes.back().local.world_from_node[3] += rig.origin;  // The rig works in the file's coordinates.
  }
  return node.rig_node;
}

void Nodes::set_origin(glm::dvec3 origin) {
  animator_->rig().origin = origin;
  for (Node& node : nodes_) node.rest.world_from_node[3] -= origin;
}

}  // namespace farol::io::gltf
