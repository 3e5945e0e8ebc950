#include "render/rays/mask_tiles.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <glm/gtc/bitfield.hpp>
#include <numeric>

namespace farol::render {
namespace {

/// Of the parallelogram that a tile stands for.
double area_of(const Mesh& mesh, const Quad& quad) {
  const auto [a, b, c, d] = quad.corners(mesh);
  return glm::length(glm::cross(glm::dvec3(b - a), glm::dvec3(c - a)));
}

/// The largest tiles that fit. Their sides are powers of two.
std::vector<std::uint32_t> tile_sides(std::span<const double> areas, std::uint32_t side_texels) {
  const double all_texels = static_cast<double>(side_texels) * side_texels;
  const double total = std::accumulate(areas.begin(), areas.end(), 1e-300);
  std::vector<std::uint32_t> sides(areas.size());
  // Rounding down leaves up to three quarters unused, so it starts with that much too much.
  for (double generosity = 4;; generosity /= 1.5) {
    double used = 0;
    for (std::size_t i = 0; i < areas.size(); ++i) {
      const double wanted = std::sqrt(generosity * all_texels * (areas[i] / total));
      sides[i] = std::bit_floor(static_cast<std::uint32_t>(wanted > 1 ? std::min<double>(wanted, side_texels) : 1));
      used += static_cast<double>(sides[i]) * sides[i];
    }
    if (used <= all_texels) return sides;
  }
}

}  // namespace

std::uint32_t least_side_for(std::size_t quad_count) {
  return std::bit_ceil(static_cast<std::uint32_t>(std::ceil(std::sqrt(static_cast<double>(quad_count)))));
}

glm::uvec2 z_order_place(std::uint32_t cell) { return glm::bitfieldDeinterleave(cell); }

std::vector<glm::vec4> lay_out_tiles(const Mesh& mesh, std::span<const Quad> quads, std::uint32_t side_texels) {
  std::vector<double> areas(quads.size());
  std::ranges::transform(quads, areas.begin(), [&](const Quad& quad) { return area_of(mesh, quad); });
  const std::vector<std::uint32_t> sides = tile_sides(areas, side_texels);
  // From the largest down, each tile starts at a multiple of its area, and so is a square.
  std::vector<std::uint32_t> order(quads.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&](std::uint32_t quad) { return std::pair(sides[quad], quad); });
  std::vector<glm::vec4> corners(2 * quads.size());
  std::uint32_t next_texel = 0;
  for (const std::size_t quad : order) {
    const glm::vec2 low = (glm::vec2(z_order_place(next_texel)) + 0.5F) / static_cast<float>(side_texels);
    const glm::vec2 high = low + static_cast<float>(sides[quad] - 1) / static_cast<float>(side_texels);
    corners[2 * quad] = {low.x, high.x, high.x, low.x};
    corners[2 * quad + 1] = {low.y, low.y, high.y, high.y};
    next_texel += sides[quad] * sides[quad];
  }
  return corners;
}

}  // namespace farol::render
