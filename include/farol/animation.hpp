#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "farol/result.hpp"

namespace farol {

struct Rig;
struct Scene;

struct Animation {
  std::string name;
  double seconds = 0;  ///< The time of its last keyframe, in any channel, even one that farol ignores.
  /// True unless an earlier default animation drives one of the same properties. So the animations of separate objects
  /// play together, while of a character's walk and run only the first plays.
  bool plays_by_default = true;
};

struct Playback {
  /// Indices of the animations to play, where a later one overrides an earlier. Without a list, the default
  /// animations play. An empty list gives the rest pose.
  std::optional<std::vector<std::uint32_t>> animations;
  bool loop = false;  ///< Whether each animation repeats. Otherwise it holds its last keyframe.
};

/// The animations that came with a scene's file, and what they move.
class Animations {
 public:
  Animations() = default;
  explicit Animations(std::shared_ptr<const Rig> rig);

  [[nodiscard]] std::span<const Animation> list() const;

  /// The index of the animation with that index, or else of the first with that name. The error lists the choices.
  [[nodiscard]] Result<std::uint32_t> find(std::string_view index_or_name) const;

  /// The length of the longest animation that `playback` plays.
  [[nodiscard]] double seconds(const Playback& playback = {}) const;

 private:
  friend Status animate(Scene& scene, double seconds, const Playback& playback);

  std::shared_ptr<const Rig> rig_;
  std::vector<double> shown_values_;
};

/// Evaluates the scene's animations at a time, and updates the objects, poses, lights, cameras and materials that they
/// drive. The result does not depend on earlier calls, but only items that changed since the last call are edited.
/// Items that the program has removed are skipped.
Status animate(Scene& scene, double seconds, const Playback& playback = {});

}  // namespace farol
