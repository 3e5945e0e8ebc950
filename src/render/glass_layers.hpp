#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>

#include "farol/bounds.hpp"

namespace farol::render {

/// Glass shows a copy of the frame, so what lies behind it must be drawn before that copy is made. This gives each
/// see-through object of a view the number of copies that must follow it, from the boxes' overlap on the screen.
class GlassLayers {
 public:
  /// Each costs a pass over the screen. Glass behind so many layers shares the last one's copy.
  static constexpr std::uint32_t max_copies = 8;

  /// `clip_from_offset` takes positions relative to `eye`.
  GlassLayers(const glm::mat4& clip_from_offset, glm::vec3 eye) : clip_from_offset_(clip_from_offset), eye_(eye) {}

  /// Takes the objects from front to back.
  std::uint32_t copies_after(const Bounds& box, bool refracts);

 private:
  /// A bit for each cell of a coarse grid over the screen, a word for each row.
  using Cells = std::array<std::uint64_t, 32>;
  struct Area {
    std::uint64_t columns;
    std::uint32_t first_row;
    std::uint32_t row_count;
  };

  [[nodiscard]] Area area_of(const Bounds& box) const;

  glm::mat4 clip_from_offset_;
  glm::vec3 eye_;
  /// By a number of copies: where more than that must follow whatever is farther.
  std::array<Cells, max_copies> behind_{};
};

}  // namespace farol::render
