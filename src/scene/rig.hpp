#pragma once
// The runtime form of a file's animations. Channels write variables, variables move nodes, and bindings copy the
// results into the scene's objects, poses, lights, cameras and materials.

#include <cmath>
#include <cstdint>
#include <functional>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "farol/scene.hpp"
#include "scene/keyframes.hpp"

namespace farol {

/// The range of a rig's values that holds one animated property. It is empty if nothing animates the property.
using Variable = SlotRange;

/// Scales, then rotates by the quaternion (x, y, z, w) of any length, then translates.
glm::dmat4 compose(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale);

/// The unit quaternion for (x, y, z, w) of any length.
glm::dquat unit_quaternion(glm::dvec4 xyzw);

struct NodeState {
  glm::dmat4x3 world_from_node{1};
  glm::quat rotation{1, 0, 0, 0};  ///< Its ancestors' and its own rotations alone, which survive a scale of 0.
  bool visible = true;             ///< False if it or a node above it is hidden.
};

/// A node's state in the world, from its parent's and from its own relative to that parent.
NodeState inherit(const NodeState& parent, const NodeState& local);

/// A rig evaluated at one time.
struct Moment {
  std::vector<double> values;  ///< NaN where no playing animation drives them.
  std::vector<NodeState> nodes;

  /// Overwrites each of `numbers` that an animation drives, and leaves the others at their rest values.
  template <class Number>
  void overlay(Variable variable, Number* numbers) const {
    for (std::uint32_t i = 0; i < variable.count; ++i) {
      if (const double value = values[variable.first + i]; !std::isnan(value)) numbers[i] = static_cast<Number>(value);
    }
  }

  /// The variable's value, a number or a glm vector, or `rest` while it is not driven.
  template <class Value>
  [[nodiscard]] Value value_or(Variable variable, Value rest) const {
    if constexpr (std::is_arithmetic_v<Value>) {
      overlay(variable, &rest);
    } else {
      overlay(variable, glm::value_ptr(rest));
    }
    return rest;
  }
};

struct Rig {
  struct Channel {
    Keyframes keyframes;
    Variable target;
  };

  /// A node's local translation, rotation and scale, of which at least one is animated.
  struct Motion {
    glm::dvec3 rest_translation{0};
    glm::dvec4 rest_rotation{0, 0, 0, 1};
    glm::dvec3 rest_scale{1};
    Variable translation;
    Variable rotation;
    Variable scale;
  };

  struct Node {
    std::optional<std::uint32_t> parent;  ///< Comes before its children.
    std::optional<std::uint32_t> motion;  ///< If present, it replaces the transform in `local`.
    NodeState local;                      ///< At rest, relative to its parent or else to the file's origin.
    Variable visible;
  };

  /// Updates part of the scene. It runs whenever one of its variables or nodes has changed.
  struct Binding {
    std::vector<Variable> variables;
    std::vector<std::uint32_t> nodes;
    std::function<Status(Scene&, const Moment&)> apply;
  };

  glm::dvec3 origin{0};  ///< As `Scene::origin`. It is subtracted from the nodes that have no parent.
  std::uint32_t value_count = 0;
  std::vector<Animation> animations;
  std::vector<std::vector<Channel>> channels;  ///< By animation.
  std::vector<Motion> motions;
  std::vector<Node> nodes;
  std::vector<Binding> bindings;
};

/// The values and nodes at a time. `playback` must name only animations that the rig has.
Moment evaluate(const Rig& rig, double seconds, const Playback& playback);

}  // namespace farol
