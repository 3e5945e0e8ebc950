#pragma once
// What animations move. Channels drive variables, variables move nodes, and effects carry both into a scene.

#include <cmath>
#include <cstdint>
#include <functional>
#include <glm/glm.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "farol/scene.hpp"
#include "scene/keyframes.hpp"

namespace farol {

/// The place of one animated property among a rig's values. It has no values if nothing animates the property.
using Variable = SlotRange;

/// Scales, then rotates by the quaternion (x, y, z, w) of any length, then translates.
glm::dmat4 compose(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale);

struct NodeState {
  glm::dmat4x3 world_from_node{1};
  bool visible = true;  ///< False if it or a node above it is hidden.
};

/// A rig at one time.
struct Moment {
  std::vector<float> values;  ///< NaN where no animation that plays drives them.
  std::vector<NodeState> nodes;

  /// Replaces those of `numbers` that are driven.
  template <class Number>
  void overlay(Variable variable, Number* numbers) const {
    for (std::uint32_t i = 0; i < variable.count; ++i) {
      if (const float value = values[variable.first + i]; !std::isnan(value)) numbers[i] = value;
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

  /// A node's own transform, of which some parts are animated.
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
    std::optional<std::uint32_t> motion;  ///< Stands in for `parent_from_node`.
    glm::dmat4x3 parent_from_node{1};
    bool rest_visible = true;
    Variable visible;
  };

  /// An edit to the scene, which is due when one of these variables or nodes has changed.
  struct Effect {
    std::vector<Variable> variables;
    std::vector<std::uint32_t> nodes;
    std::function<Status(Scene&, const Moment&)> apply;
  };

  std::uint32_t value_count = 0;
  std::vector<Animation> animations;
  std::vector<std::vector<Channel>> channels;  ///< By animation.
  std::vector<Motion> motions;
  std::vector<Node> nodes;
  std::vector<Effect> effects;
};

}  // namespace farol
