#include "render/draw/transmission_steps.hpp"

#include <algorithm>
#include <span>

namespace farol::render {

std::uint32_t TransmissionSteps::copies_after(const ScreenArea& area, bool refracts) {
  constexpr glm::uvec2 cell_count(64, std::tuple_size_v<Cells>);
  const glm::uvec2 first = area.first_of(cell_count);
  const glm::uvec2 last = area.last_of(cell_count);
  const std::uint64_t columns = (~0ULL << first.x) & (~0ULL >> (63 - last.x));
  const auto rows_of = [&](Cells& cells) { return std::span(cells).subspan(first.y, last.y + 1 - first.y); };
  const auto overlaps = [&](std::uint64_t row) { return (row & columns) != 0; };
  const std::uint32_t own = refracts ? 1 : 0;
  std::uint32_t copies = 0;
  while (copies + own < max_copies && std::ranges::any_of(rows_of(behind_[copies]), overlaps)) ++copies;
  for (Cells& cells : std::span(behind_).first(copies + own)) {
    for (std::uint64_t& row : rows_of(cells)) row |= columns;
  }
  return copies;
}

}  // namespace farol::render
