// 1. Sample the channels of the animations that play.
// 2. Carry transforms and visibility down the nodes, noting which differ from what the scene shows.
// 3. Apply the effects of what differs.

#include "farol/animation.hpp"

#include <algorithm>
#include <cstring>
#include <format>
#include <glm/gtc/quaternion.hpp>
#include <limits>
#include <utility>

#include "scene/find_named.hpp"
#include "scene/rig.hpp"

namespace farol {
namespace {

constexpr float undriven = std::numeric_limits<float>::quiet_NaN();

std::vector<std::uint32_t> playing(std::span<const Animation> animations, const Playback& playback) {
  if (playback.animations) return *playback.animations;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t index = 0; index < animations.size(); ++index) {
    if (animations[index].plays_by_default) indices.push_back(index);
  }
  return indices;
}

void drive(const Rig& rig, std::uint32_t animation, double seconds, bool loop, std::span<float> values) {
  const double length = rig.animations[animation].seconds;
  if (loop && length > 0) seconds -= length * std::floor(seconds / length);
  // Rounded as the keys were, so that a frame at a key's time does not fall just before it.
  const auto rounded = static_cast<float>(seconds);
  for (const auto& [keyframes, target] : rig.channels[animation]) {
    sample(keyframes, rounded, values.subspan(target.first, target.count));
  }
}

NodeState state_of(const Rig& rig, const Rig::Node& node, const Moment& moment) {
  NodeState state{node.parent_from_node, moment.value_or(node.visible, node.rest_visible ? 1.0F : 0.0F) != 0};
  if (node.motion) {
    const Rig::Motion& motion = rig.motions[*node.motion];
    state.world_from_node = glm::dmat4x3(compose(moment.value_or(motion.translation, motion.rest_translation),
                                                 moment.value_or(motion.rotation, motion.rest_rotation),
                                                 moment.value_or(motion.scale, motion.rest_scale)));
  }
  if (!node.parent) return state;
  const NodeState& parent = moment.nodes[*node.parent];
  return {parent.world_from_node * glm::dmat4(state.world_from_node), state.visible && parent.visible};
}

/// `shown` is empty if what the scene shows is not known.
Status apply(const Rig& rig, Moment& moment, std::span<const float> shown, Scene& scene) {
  const auto differs = [&](Variable variable) {
    return variable.count > 0 && (shown.empty() || std::memcmp(&shown[variable.first], &moment.values[variable.first],
                                                               variable.count * sizeof(float)) != 0);
  };
  std::vector<bool> changed;
  moment.nodes.reserve(rig.nodes.size());
  for (const Rig::Node& node : rig.nodes) {
    moment.nodes.push_back(state_of(rig, node, moment));
    const Rig::Motion* motion = node.motion ? &rig.motions[*node.motion] : nullptr;
    changed.push_back(
        (node.parent && changed[*node.parent]) || differs(node.visible) ||
        (motion && (differs(motion->translation) || differs(motion->rotation) || differs(motion->scale))));
  }
  for (const Rig::Effect& effect : rig.effects) {
    const bool due = std::ranges::any_of(effect.variables, differs) ||
                     std::ranges::any_of(effect.nodes, [&](std::uint32_t node) -> bool { return changed[node]; });
    if (!due) continue;
    if (Status applied = effect.apply(scene, moment); !applied) return applied;
  }
  return {};
}

}  // namespace

glm::dmat4 compose(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale) {
  const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(rotation.w, glm::dvec3(rotation))));
  return {{axes[0] * scale.x, 0}, {axes[1] * scale.y, 0}, {axes[2] * scale.z, 0}, {translation, 1}};
}

Animations::Animations(std::shared_ptr<const Rig> rig)
    : rig_(std::move(rig)), shown_values_(rig_->value_count, undriven) {}

std::span<const Animation> Animations::list() const {
  return rig_ ? std::span(rig_->animations) : std::span<const Animation>();
}

Result<std::uint32_t> Animations::find(std::string_view index_or_name) const {
  return find_named("animation", list().size(), [&](std::size_t index) { return list()[index].name; }, index_or_name);
}

double Animations::seconds(const Playback& playback) const {
  double longest = 0;
  for (const std::uint32_t index : playing(list(), playback)) {
    if (index < list().size()) longest = std::max(longest, list()[index].seconds);
  }
  return longest;
}

Status animate(Scene& scene, double seconds, const Playback& playback) {
  if (!std::isfinite(seconds)) return Error{std::format("time {} is not a finite number", seconds)};
  Animations& animations = scene.animations;
  const Rig* rig = animations.rig_.get();
  Moment moment{.values = std::vector(rig ? rig->value_count : 0, undriven)};
  for (const std::uint32_t index : playing(animations.list(), playback)) {
    if (!rig || index >= rig->animations.size()) {
      return Error{std::format("animation {} is past the scene's {} animations", index, animations.list().size())};
    }
    drive(*rig, index, seconds, playback.loop, moment.values);
  }
  if (!rig) return {};

  // After a failure the scene is between two moments, and the next call edits everything.
  const std::vector<float> shown = std::exchange(animations.shown_values_, {});
  if (const Status applied = apply(*rig, moment, shown, scene); !applied) {
    return applied.error().within(std::format("at {:.6g} s of the animation", seconds));
  }
  animations.shown_values_ = std::move(moment.values);
  return {};
}

}  // namespace farol
