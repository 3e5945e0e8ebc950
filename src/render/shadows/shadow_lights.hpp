#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "farol/light_set.hpp"
#include "render/shadows/shadow_view.hpp"

namespace farol::render {

/// Their faces fit the smallest atlas at the smallest size.
inline constexpr std::uint32_t max_shadowed_lights = 4096;

/// Of the lights that cast shadows and may light something in view, the most important.
struct ShadowChoice {
  std::vector<std::uint32_t> indices;  ///< In order.
  std::uint32_t left_out = 0;
  float least_importance = 0;  ///< A light that matters less than this was not considered.
};

/// Every light is looked at for every view, so what that takes is kept apart, in 20 bytes a light, and laid out for
/// loops that the compiler makes vectors of.
class ShadowLights {
 public:
  /// The view's last choice only makes this one faster.
  ShadowChoice choose(const LightSet& lights, const ShadowView& view, const ShadowChoice& last);

 private:
  static constexpr std::uint32_t block_size = 64;
  template <class T>
  using Lanes = std::array<T, block_size>;

  struct Block {
    std::array<Lanes<float>, 3> position{};
    Lanes<float> range{};
    Lanes<float> flux{};  ///< 0 if it casts no shadow, and negative for a narrow spot.

    /// Returns how many casting lights have a visible point in range. Marks those of them that need a closer look: if
    /// they may be as important as `least_importance`, or are spots that may point out of the view.
    std::uint32_t sift(const ShadowView& view, float least_importance, Lanes<std::uint32_t>& marks) const;
  };

  void sync(const LightSet& lights);
  /// Chooses among those that are at least as important as `least_importance`.
  [[nodiscard]] ShadowChoice choose_important(const LightSet& lights, const ShadowView& view,
                                              float least_importance) const;

  std::vector<Block> blocks_;
  Revision seen_;
};

/// Whether one face holds its cone.
bool is_narrow(const Light& light);

}  // namespace farol::render
