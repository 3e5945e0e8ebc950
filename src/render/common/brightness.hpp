#pragma once

#include <algorithm>

namespace farol::render {

/// What a material or a view shows, as far as exposure cares.
struct Brightness {
  float glow_nits = 0;  ///< The most that a material shows with no light on it.
  bool is_lit = false;  ///< Whether anything shows the light that falls on it, or the surroundings themselves.

  void include(const Brightness& other) {
    glow_nits = std::max(glow_nits, other.glow_nits);
    is_lit |= other.is_lit;
  }
};

}  // namespace farol::render
