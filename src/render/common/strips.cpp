#include "render/common/strips.hpp"

#include <algorithm>
#include <format>

namespace farol::render {

std::vector<StepRows> StripWork::rows_by_step(std::uint32_t step_count) const {
  // As if the steps lay below each other in one tall picture, of which this strip is the same share.
  const std::uint64_t tall_first = std::uint64_t{step_count} * strip.first_row;
  const std::uint64_t tall_end = tall_first + std::uint64_t{step_count} * strip.row_count;
  std::vector<StepRows> steps;
  for (std::uint64_t first = tall_first; first < tall_end;) {
    const auto row = static_cast<std::uint32_t>(first % height);
    const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(height - row, tall_end - first));
    steps.push_back({static_cast<std::uint32_t>(first / height), {row, count}});
    first += count;
  }
  return steps;
}

Result<StripWork> StripSequence::advance(std::optional<Strip> strip, glm::uvec2 size) {
  const StripWork work{strip.value_or(Strip{0, size.y}), size.y};
  const auto [first_row, row_count] = work.strip;
  const bool continues = first_row == next_row_ && size == size_;
  if (!(work.begins_view() || continues) || row_count == 0 || row_count > size.y - first_row) {
    return Error{std::format("a strip of {} rows from row {} does not continue at row {} of {}", row_count, first_row,
                             next_row_, size.y)};
  }
  size_ = size;
  next_row_ = work.ends_view() ? 0 : first_row + row_count;
  return work;
}

}  // namespace farol::render
