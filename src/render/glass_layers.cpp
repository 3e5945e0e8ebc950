#include "render/glass_layers.hpp"

#include <algorithm>
#include <span>

namespace farol::render {

GlassLayers::Area GlassLayers::area_of(const Bounds& box) const {
  constexpr glm::vec2 cell_count(64, std::tuple_size_v<Cells>);
  glm::vec2 low(1);
  glm::vec2 high(0);
  for (int corner = 0; corner < 8; ++corner) {
    const glm::vec3 point = glm::mix(box.low, box.high, glm::bvec3(corner & 1, corner & 2, corner & 4));
    const glm::vec4 clip = clip_from_offset_ * glm::vec4(point - eye_, 1);
    const glm::vec2 at = 0.5F * glm::vec2(clip) / clip.w + 0.5F;
    if (!(clip.w > 0) || glm::any(glm::isnan(at))) return {~0ULL, 0, std::tuple_size_v<Cells>};
    low = glm::min(low, at);
    high = glm::max(high, at);
  }
  const glm::uvec2 first(glm::clamp(low * cell_count, glm::vec2(0), cell_count - 1.0F));
  const glm::uvec2 last(glm::clamp(high * cell_count, glm::vec2(0), cell_count - 1.0F));
  return {(~0ULL << first.x) & (~0ULL >> (63 - last.x)), first.y, last.y + 1 - first.y};
}

std::uint32_t GlassLayers::copies_after(const Bounds& box, bool refracts) {
  const Area area = area_of(box);
  const auto rows_of = [&](Cells& cells) { return std::span(cells).subspan(area.first_row, area.row_count); };
  const auto overlaps = [&](std::uint64_t row) { return (row & area.columns) != 0; };
  const std::uint32_t own = refracts ? 1 : 0;
  std::uint32_t copies = 0;
  while (copies + own < max_copies && std::ranges::any_of(rows_of(behind_[copies]), overlaps)) ++copies;
  for (Cells& cells : std::span(behind_).first(copies + own)) {
    for (std::uint64_t& row : rows_of(cells)) row |= area.columns;
  }
  return copies;
}

}  // namespace farol::render
