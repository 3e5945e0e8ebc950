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
  double seconds = 0;  ///< The time of its last key.
  /// Whether it leaves alone all that earlier default ones move. So parts of one show play together, and of a figure's
  /// walk and run only the first.
  bool plays_by_default = true;
};

struct Playback {
  /// Indices of the animations to play, where a later one overrides an earlier. Without it, the default ones. With an
  /// empty list, all is at rest.
  std::optional<std::vector<std::uint32_t>> animations;
  bool loop = false;  ///< Whether each starts again at its end, or holds its last key.
};

/// The animations that came with a scene's file, and what they move.
class Animations {
 public:
  Animations() = default;
  explicit Animations(std::shared_ptr<const Rig> rig);

  [[nodiscard]] std::span<const Animation> list() const;

  /// The index of the animation with that index, or else of the first with that name. The error lists the choices.
  [[nodiscard]] Result<std::uint32_t> find(std::string_view index_or_name) const;

  /// The length of the longest one that plays.
  [[nodiscard]] double seconds(const Playback& playback = {}) const;

 private:
  friend Status animate(Scene& scene, double seconds, const Playback& playback);

  std::shared_ptr<const Rig> rig_;
  std::vector<float> shown_values_;
};

/// Sets the objects, poses, lights, cameras and materials that the scene's animations move to how they are at a moment.
/// The result does not depend on earlier calls, and only what differs from the last one is edited. Items that the host
/// has removed are passed over.
Status animate(Scene& scene, double seconds, const Playback& playback = {});

}  // namespace farol
