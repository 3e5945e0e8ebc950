#include "io/gltf/animation/animator.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <glm/gtc/vec1.hpp>

#include "io/gltf/data/accessor.hpp"

namespace farol::io::gltf {
namespace {

std::optional<std::uint32_t> as_index(std::string_view text) {
  std::uint32_t index = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
  return error == std::errc() && end == std::to_address(text.end()) ? std::optional(index) : std::nullopt;
}

}  // namespace

Animator::Animator(Document& document, Buffers& buffers) : document_(&document), buffers_(&buffers) {
  rig_->channels.resize(document.animations.size());
  for (std::uint32_t index = 0; index < document.animations.size(); ++index) {
    document.animations.read(index, [&](Json animation) {
      rig_->animations.push_back({.name = name_of(animation)});
      const Table channels(animation["channels"], "channel");
      for (std::uint32_t i = 0; i < channels.size(); ++i) {
        channels.read(i, [&](Json channel) { add_channel({index, channel}); });
      }
    });
  }
}

void Animator::add_channel(Channel channel) {
  const Json target = channel.object["target"];
  if (const Json pointer = extension(target, "KHR_animation_pointer")["pointer"]) {
    add_pointer(channel, pointer.text());
  } else if (const Json node = target["node"]) {
    Target& object = objects_[{&document_->nodes, document_->nodes.index(node)}];
    object.properties[std::string(target["path"].text())].channels.push_back(channel);
  }
}

void Animator::add_pointer(Channel channel, std::string_view pointer) {
  const std::array<std::pair<std::string_view, const Table*>, 5> tables{
      {{"/nodes/", &document_->nodes},
       {"/cameras/", &document_->cameras},
       {"/meshes/", &document_->meshes},
       {"/materials/", &document_->materials},
       {"/extensions/KHR_lights_punctual/lights/", &document_->lights}}};
  for (const auto& [prefix, table] : tables) {
    if (!pointer.starts_with(prefix)) continue;
    const std::size_t slash = pointer.find('/', prefix.size());
    const std::optional<std::uint32_t> index = as_index(pointer.substr(prefix.size(), slash - prefix.size()));
    if (!index || *index >= table->size() || slash == std::string_view::npos) {
      fail("pointer {} leads to no property of the file", in_quotes(pointer));
    }
    std::string_view path = pointer.substr(slash + 1);
    if (const std::size_t last = path.rfind('/'); last != std::string_view::npos) {
      channel.element = as_index(path.substr(last + 1));
      if (channel.element) path = path.substr(0, last);
    }
    objects_[{table, *index}].properties[std::string(path)].channels.push_back(channel);
    return;
  }
  document_->ignore("the animation of " + printable(pointer));
}

bool Animator::targets(const Table& table, std::uint32_t index, std::string_view path) const {
  const auto object = objects_.find({&table, index});
  return object != objects_.end() && object->second.properties.contains(path);
}

Variable Animator::variable(const Table& table, std::uint32_t index, std::string_view path, std::uint32_t count) {
  const auto object = objects_.find({&table, index});
  if (object == objects_.end()) return {};
  object->second.asked = true;
  const auto found = object->second.properties.find(path);
  if (found == object->second.properties.end() || count == 0) return {};
  Property& property = found->second;
  if (property.variable.count > 0) return property.variable;

  require_at_most("animated value count", std::uint64_t{rig_->value_count} + count, max_animated_values);
  document_->spend(property.channels.size() * count * sizeof(float));
  property.variable = {rig_->value_count, count};
  rig_->value_count += count;
  for (const Channel& channel : property.channels) {
    document_->animations.read(channel.animation, [&](Json animation) {
      if (channel.element) require_at_most("the pointer's element", *channel.element, count - 1);
      const Variable target =
          channel.element ? Variable{property.variable.first + *channel.element, 1} : property.variable;
      Keyframes keyframes =
          Table(animation["samplers"], "sampler").follow(channel.object["sampler"], [&](Json sampler) {
            return read_sampler(sampler, target.count, path != "weights");
          });
      keyframes.quaternions = path == "rotation" && target.count == 4;
      rig_->channels[channel.animation].push_back({std::move(keyframes), target});
    });
  }
  return property.variable;
}

Keyframes Animator::read_sampler(Json sampler, std::uint32_t count, bool whole_vectors) {
  Keyframes keyframes{.seconds = read_numbers(sampler["input"], 1),
                      .values = read_numbers(sampler["output"], whole_vectors ? count : 1)};
  if (const Json word = sampler["interpolation"]) {
    keyframes.interpolation = word.by_word<Interpolation>({{"STEP", Interpolation::step},
                                                           {"LINEAR", Interpolation::linear},
                                                           {"CUBICSPLINE", Interpolation::cubic_spline}});
  }
  const std::vector<float>& seconds = *keyframes.seconds;
  if (seconds.empty()) fail("it has no keys");
  if (const auto early = std::ranges::is_sorted_until(seconds); early != seconds.end()) {
    fail("key {} at {} s comes before the one at {} s", early - seconds.begin(), *early, *(early - 1));
  }
  const std::uint64_t needed =
      seconds.size() * count * (keyframes.interpolation == Interpolation::cubic_spline ? 3 : 1);
  if (keyframes.values->size() != needed) {
    fail("its output has {} numbers, and its {} keys need {}", keyframes.values->size(), seconds.size(), needed);
  }
  return keyframes;
}

Animator::Numbers Animator::read_numbers(Json reference, std::uint32_t component_count) {
  Numbers& numbers = numbers_[{document_->accessors.index(reference), component_count}];
  if (numbers) return numbers;
  const Accessor accessor(*buffers_, reference, component_count, component_count);
  document_->spend(std::uint64_t{accessor.count()} * component_count * sizeof(float));
  numbers = std::make_shared<const std::vector<float>>(accessor.read_numbers());
  for (const float number : *numbers) {
    if (!std::isfinite(number)) fail("{} {} is not a finite number", reference.key(), number);
  }
  return numbers;
}

/// Ignored channels count too, so that an animation loops in step with other viewers.
double Animator::duration_of(Json animation) const {
  double seconds = 0;
  const Json channels = animation["channels"];
  for (std::uint32_t i = 0; i < channels.size(); ++i) {
    try {
      Table(animation["samplers"], "sampler").follow(channels.at(i)["sampler"], [&](Json sampler) {
        const Accessor times(*buffers_, sampler["input"], 1, 1);
        if (times.count() == 0) return;
        const float last = times.read<glm::vec1>(std::array{times.count() - 1}).front().x;
        if (std::isfinite(last)) seconds = std::max<double>(seconds, last);
      });
    } catch (const Failure&) {
      continue;  // The channels that play were checked as they were read. A fault in an ignored one does no harm.
    }
  }
  return seconds;
}

void Animator::choose_defaults() {
  std::vector<bool> driven(rig_->value_count);
  const auto values_of = [&](const Rig::Channel& channel) {
    return std::ranges::subrange(driven.begin() + channel.target.first, driven.begin() + channel.target.end());
  };
  for (std::size_t index = 0; index < rig_->animations.size(); ++index) {
    const std::vector<Rig::Channel>& channels = rig_->channels[index];
    const bool competes = std::ranges::any_of(
        channels, [&](const Rig::Channel& channel) { return std::ranges::count(values_of(channel), true) > 0; });
    rig_->animations[index].plays_by_default = !competes;
    if (competes) continue;
    for (const Rig::Channel& channel : channels) std::fill_n(values_of(channel).begin(), channel.target.count, true);
  }
}

std::vector<NodeState> Animator::nodes_at(double seconds) {
  choose_defaults();
  return evaluate(*rig_, seconds, {}).nodes;
}

Animations Animator::finish() {
  if (rig_->animations.empty()) return {};
  for (const auto& [key, object] : objects_) {
    for (const auto& [path, property] : object.properties) {
      if (!object.asked || property.variable.count > 0) continue;
      document_->ignore(std::format("the animation of {} in {}", printable(path), key.first->describe(key.second)));
    }
  }
  for (std::uint32_t index = 0; index < rig_->animations.size(); ++index) {
    rig_->animations[index].seconds = duration_of(document_->animations[index]);
  }
  choose_defaults();
  return Animations(std::move(rig_));
}

}  // namespace farol::io::gltf
