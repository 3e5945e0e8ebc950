#pragma once

#include <cstddef>
#include <vector>

namespace farol::io {

/// Whether every RGBA pixel has the alpha `opaque`.
template <class Channel>
bool all_opaque(const std::vector<Channel>& rgba, Channel opaque) {
  for (std::size_t alpha = 3; alpha < rgba.size(); alpha += 4) {
    if (rgba[alpha] != opaque) return false;
  }
  return true;
}

}  // namespace farol::io
