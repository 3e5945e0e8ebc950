#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "farol/light_set.hpp"
#include "render/shadows/shadow_view.hpp"

namespace farol::render {

/// This many lights' faces fit the smallest atlas at the smallest tile size.
inline constexpr std::uint32_t max_shadowed_lights = 4096;

/// The most important of the lights that cast shadows and may reach something in view.
struct ShadowChoice {
  std::vector<std::uint32_t> indices;  ///< In ascending order.
  std::uint32_t left_out = 0;
  float min_importance = 0;  ///< Lights of lower importance were not considered.
};

/// Chooses the lights that get shadows. Every light is tested for every view, so the 20 bytes that the test needs are
/// copied into a structure of arrays, whose loops the compiler can vectorise.
class ShadowLights {
 public:
  /// `last` is the view's previous choice. It speeds up the search and does not affect the result.
  ShadowChoice choose(const LightSet& lights, const ShadowView& view, const ShadowChoice& last);

 private:
  static constexpr std::uint32_t block_size = 64;
  template <class T>
  using Lanes = std::array<T, block_size>;

  struct Block {
    std::array<Lanes<float>, 3> position{};
    Lanes<float> range{};
    Lanes<float> flux{};  ///< 0 if it casts no shadow, and negative for a narrow spot.

    /// Returns how many shadow-casting lights have the view in range. Marks those that need an exact test: lights that
    /// may be as important as `min_importance`, and spots that may point out of the view.
    std::uint32_t coarse_test(const ShadowView& view, float min_importance, Lanes<std::uint32_t>& marks) const;
  };

  void sync(const LightSet& lights);
  /// Chooses among those that are at least as important as `min_importance`.
  [[nodiscard]] ShadowChoice choose_important(const LightSet& lights, const ShadowView& view,
                                              float min_importance) const;

  std::vector<Block> blocks_;
  Revision seen_;
};

/// Whether the light is a spot whose cone fits in a single face.
bool is_narrow(const Light& light);

}  // namespace farol::render
