#include "render/draw/unsortable.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <ranges>

namespace farol::render {
namespace {

constexpr std::uint32_t cells_across = 32;

/// How many of the shapes there are up to the last that is out of order, in itself or with an earlier one. `span_of`
/// gives where a shape starts and ends, along a line on which the shapes should follow each other.
std::size_t count_to_last_unsortable(const auto& shapes, const auto& span_of) {
  std::array<float, std::size_t{cells_across} * cells_across> reached{};
  reached.fill(std::numeric_limits<float>::lowest());
  std::size_t count = 0;
  std::size_t seen = 0;
  for (const BlendedShape& shape : shapes) {
    const auto [start, end] = span_of(shape);
    const glm::uvec2 first = shape.area.first_of(glm::uvec2(cells_across));
    const glm::uvec2 last = shape.area.last_of(glm::uvec2(cells_across));
    std::uint32_t overlaps = 0;
    for (std::uint32_t row = first.y; row <= last.y; ++row) {
      for (float& cell : std::span(reached).subspan(row * cells_across + first.x, last.x + 1 - first.x)) {
        overlaps += cell > start ? 1 : 0;
        cell = std::max(cell, end);
      }
    }
    ++seen;
    if (overlaps > 0 || !shape.self_overlap.in_order) count = seen;
  }
  return count;
}

}  // namespace

std::span<const BlendedShape> find_unsortable(std::span<const BlendedShape> shapes) {
  if (shapes.empty()) return {};
  const std::size_t end = count_to_last_unsortable(
      shapes, [](const BlendedShape& shape) { return std::pair(-shape.farthest_depth, -shape.nearest_depth); });
  return shapes.first(end).last(count_to_last_unsortable(
      std::views::reverse(shapes.first(end)),
      [](const BlendedShape& shape) { return std::pair(shape.nearest_depth, shape.farthest_depth); }));
}

}  // namespace farol::render
