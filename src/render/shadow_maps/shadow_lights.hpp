#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "farol/light_set.hpp"
#include "render/shadow_maps/shadow_view.hpp"

namespace farol::render {

/// This many lights' faces fit the smallest atlas at the smallest tile size.
inline constexpr std::uint32_t max_mapped_lights = 4096;

/// Chooses the lights for which maps are cheaper than rays: those that cover much of the picture, and whose maps last
/// because neither they nor the casters near them move.
class ShadowLights {
 public:
  /// Call it for every view. `moved_casters` are the boxes that casters have left or entered since the last call. With
  /// `forgets`, no light counts as moving, so that the choice does not depend on earlier frames.
  void sync(const LightSet& lights, std::span<const Bounds> moved_casters, bool forgets);

  /// Changes whenever the choice for the same view may.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  /// Returns the lights' indices in ascending order.
  [[nodiscard]] std::vector<std::uint32_t> choose(const ShadowView& view, bool with_directional) const;

 private:
  struct Tracked {
    Light pose;  ///< Without its colour, which no map depends on. It is dark if the light needs no shadow.
    std::uint64_t calm_from_view = 0;
  };

  void note_edits(const LightSet& lights);
  void note_moved_casters(std::span<const Bounds> boxes);
  void mark_moving(Tracked& light);

  std::vector<Tracked> lights_;
  Revision seen_;
  std::uint64_t view_ = 0;
  std::uint64_t all_calm_from_view_ = 0;
  std::uint64_t version_ = 0;
};

/// If not, no light of the set is ever chosen.
bool may_get_maps(const LightSet& lights);

/// Whether the light is a spot whose cone fits in a single face.
bool is_narrow(const Light& light);

}  // namespace farol::render
