#pragma once
// A slow picture can be spread over several calls of `draw`, each with a strip of its rows. All the work that comes
// before shading is done with the first strip, and all that comes after it with the last.

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "farol/renderer.hpp"

namespace farol::render {

/// The rows that one call shades of one of a view's transmission steps. A metering round adds steps before them.
struct StepRows {
  std::uint32_t step = 0;
  Strip rows;

  /// Whether the work that a step needs once is due.
  [[nodiscard]] bool begins_step() const { return rows.first_row == 0; }
};

/// The share of a picture that one call draws.
struct StripWork {
  Strip strip;
  std::uint32_t height = 0;

  [[nodiscard]] bool begins_view() const { return strip.first_row == 0; }
  [[nodiscard]] bool ends_view() const { return strip.first_row + strip.row_count == height; }
  /// Glass may show any row of the step before it, so a step must be whole before the next begins. The strips of a
  /// picture therefore go through all the rows of each step in turn.
  [[nodiscard]] std::vector<StepRows> rows_by_step(std::uint32_t step_count) const;
};

/// Holds the strips of a picture to their order.
class StripSequence {
 public:
  /// Refuses a strip that neither begins a picture nor continues the last one. Without a strip, the picture is whole.
  Result<StripWork> advance(std::optional<Strip> strip, glm::uvec2 size);
  /// The next strip must begin a picture.
  void abandon() { next_row_ = 0; }

 private:
  glm::uvec2 size_{0};
  std::uint32_t next_row_ = 0;
};

}  // namespace farol::render
