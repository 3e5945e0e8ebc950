#pragma once

#include <array>
#include <cstdint>

#include "render/common/screen_area.hpp"

namespace farol::render {

/// Glass shows a copy of the frame, so what lies behind it must be drawn before that copy is made. This gives each
/// see-through object of a view the number of copies that must follow it, from the boxes' overlap on the screen.
class TransmissionSteps {
 public:
  /// Each costs a pass over the screen. Glass behind so many layers shares the last one's copy.
  static constexpr std::uint32_t max_copies = 8;

  /// Takes the objects from front to back.
  std::uint32_t copies_after(const ScreenArea& area, bool refracts);

 private:
  /// A bit for each cell of a coarse grid over the screen, a word for each row.
  using Cells = std::array<std::uint64_t, 32>;

  /// By a number of copies: where more than that must follow whatever is farther.
  std::array<Cells, max_copies> behind_{};
};

}  // namespace farol::render
