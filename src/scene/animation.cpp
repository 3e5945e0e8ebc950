// 1. Sample the channels of the animations that play.
// 2. Propagate transforms and visibility down the node hierarchy.
// 3. Run the bindings whose variables or nodes differ from what the scene shows.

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

constexpr double undriven = std::numeric_limits<double>::quiet_NaN();

std::vector<std::uint32_t> playing(std::span<const Animation> animations, const Playback& playback) {
  if (playback.animations) return *playback.animations;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t index = 0; index < animations.size(); ++index) {
    if (animations[index].plays_by_default) indices.push_back(index);
  }
  return indices;
}

void drive(const Rig& rig, std::uint32_t animation, double seconds, bool loop, std::span<double> values) {
  const double length = rig.animations[animation].seconds;
  if (loop && length > 0) seconds -= length * std::floor(seconds / length);
  // Rounded as the keys were, so that a frame at a key's time does not fall just before it.
  const auto rounded = static_cast<float>(seconds);
  for (const auto& [keyframes, target] : rig.channels[animation]) {
    sample(keyframes, rounded, values.subspan(target.first, target.count));
  }
}

NodeState state_of(const Rig& rig, const Rig::Node& node, const Moment& moment) {
  NodeState state = node.local;
  state.visible = moment.value_or(node.visible, state.visible ? 1.0 : 0.0) != 0;
  if (node.motion) {
    const Rig::Motion& motion = rig.motions[*node.motion];
    const glm::dvec4 rotation = moment.value_or(motion.rotation, motion.rest_rotation);
    state.world_from_node = glm::dmat4x3(compose(moment.value_or(motion.translation, motion.rest_translation), rotation,
                                                 moment.value_or(motion.scale, motion.rest_scale)));
    state.rotation = unit_quaternion(rotation);
  }
  if (node.parent) return inherit(moment.nodes[*node.parent], state);
  state.world_from_node[3] -= rig.origin;
  return state;
}

/// `shown` holds the values of the last call. If it is empty, every binding runs.
Status apply(const Rig& rig, const Moment& moment, std::span<const double> shown, Scene& scene) {
  const auto differs = [&](Variable variable) {
    return variable.count > 0 && (shown.empty() || std::memcmp(&shown[variable.first], &moment.values[variable.first],
                                                               variable.count * sizeof(double)) != 0);
  };
  std::vector<bool> changed;
  for (const Rig::Node& node : rig.nodes) {
    const Rig::Motion* motion = node.motion ? &rig.motions[*node.motion] : nullptr;
    changed.push_back(
        (node.parent && changed[*node.parent]) || differs(node.visible) ||
        (motion && (differs(motion->translation) || differs(motion->rotation) || differs(motion->scale))));
  }
  for (const Rig::Binding& binding : rig.bindings) {
    const bool due = std::ranges::any_of(binding.variables, differs) ||
                     std::ranges::any_of(binding.nodes, [&](std::uint32_t node) -> bool { return changed[node]; });
    if (!due) continue;
    if (Status applied = binding.apply(scene, moment); !applied) return applied;
  }
  return {};
}

}  // namespace

glm::dquat unit_quaternion(glm::dvec4 xyzw) { return glm::normalize(glm::dquat(xyzw.w, glm::dvec3(xyzw))); }

glm::dmat4 compose(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale) {
  const glm::dmat3 axes = glm::mat3_cast(unit_quaternion(rotation));
  return {{axes[0] * scale.x, 0}, {axes[1] * scale.y, 0}, {axes[2] * scale.z, 0}, {translation, 1}};
}

NodeState inherit(const NodeState& parent, const NodeState& local) {
  return {parent.world_from_node * glm::dmat4(local.world_from_node), parent.rotation * local.rotation,
          parent.visible && local.visible};
}

Moment evaluate(const Rig& rig, double seconds, const Playback& playback) {
  Moment moment{.values = std::vector(rig.value_count, undriven)};
  for (const std::uint32_t index : playing(rig.animations, playback)) {
    drive(rig, index, seconds, playback.loop, moment.values);
  }
  moment.nodes.reserve(rig.nodes.size());
  for (const Rig::Node& node : rig.nodes) moment.nodes.push_back(state_of(rig, node, moment));
  return moment;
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
  for (const std::uint32_t index : playing(animations.list(), playback)) {
    if (index >= animations.list().size()) {
      return Error{std::format("animation {} is past the scene's {} animations", index, animations.list().size())};
    }
  }
  if (!rig) return {};
  Moment moment = evaluate(*rig, seconds, playback);

  // A failure leaves the scene half updated, so the next call must then edit everything.
  const std::vector<double> shown = std::exchange(animations.shown_values_, {});
  if (const Status applied = apply(*rig, moment, shown, scene); !applied) {
    return applied.error().within(std::format("at {:.6g} s of the animation", seconds));
  }
  animations.shown_values_ = std::move(moment.values);
  return {};
}

}  // namespace farol
