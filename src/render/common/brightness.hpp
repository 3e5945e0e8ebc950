#pragma once

#include <algorithm>

namespace farol::render {

/// What a material or a view shows, as far as exposure cares.
struct Brightness {
  float glow_nits = 0;  ///< The strongest emission, not counting unlit surfaces.
  bool is_lit = false;  ///< Whether anything shows the light that falls on it.
  bool has_unlit = false;
  bool has_metered_see_through = false;  ///< Whether any glass or blended surface is other than unlit.

  void include(const Brightness& other) {
    glow_nits = std::max(glow_nits, other.glow_nits);
    is_lit |= other.is_lit;
    has_unlit |= other.has_unlit;
    has_metered_see_through |= other.has_metered_see_through;
  }
};

}  // namespace farol::render
