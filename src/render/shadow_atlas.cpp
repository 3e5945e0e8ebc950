#include "render/shadow_atlas.hpp"

#include <algorithm>
#include <functional>
#include <glm/gtc/bitfield.hpp>
#include <optional>

namespace farol::render {
namespace {

// Long enough for the views of a split screen, or a glance aside.
constexpr std::uint64_t views_kept = 32;

std::uint32_t cells_in(std::uint32_t side_texels) {
  const std::uint32_t across = side_texels / ShadowAtlas::least_tile_texels;
  return across * across;
}

}  // namespace

ShadowAtlas::ShadowAtlas(std::uint64_t bytes)
    : side_texels_(bytes >= 32 << 20 ? 2048 : 1024),
      layer_count_(static_cast<std::uint32_t>(bytes / sizeof(float) / side_texels_ / side_texels_)) {}

std::vector<ShadowAtlas::Tile*> ShadowAtlas::place(std::span<const ShadowFace> faces) {
  if (++view_ % views_kept == 0) forget_unused_since(view_ - views_kept);
  std::vector<Tile*> tiles;
  tiles.reserve(faces.size());
  std::map<std::uint32_t, std::vector<Tile*>, std::greater<>> waiting_by_cells;
  const auto wait = [&](Tile& tile) {
    tile.content = Content::outdated;
    waiting_by_cells[cells_in(tile.face.size_texels)].push_back(&tile);
  };
  for (const ShadowFace& face : faces) {
    const auto [entry, added] = tiles_.try_emplace(face, face);
    entry->second.last_view = view_;
    tiles.push_back(&entry->second);
    if (added) wait(entry->second);
  }

  for (const auto& [cells, waiting] : waiting_by_cells) {
    std::vector<std::uint32_t> blocks = find_blocks(cells, waiting.size(), false);
    if (blocks.size() < waiting.size()) {
      forget_unused_since(view_);
      blocks = find_blocks(cells, waiting.size(), true);
    }
    for (std::size_t i = 0; i < waiting.size(); ++i) {
      const std::uint32_t first_cell = blocks.at(i);
      // These are smaller, so their turn is still to come.
      auto evicted = by_first_cell_.lower_bound(first_cell);
      while (evicted != by_first_cell_.end() && evicted->first < first_cell + cells) {
        wait(*evicted->second);
        evicted = by_first_cell_.erase(evicted);
      }
      Tile& tile = *waiting[i];
      tile.first_cell = first_cell;
      tile.layer = first_cell / cells_in(side_texels_);
      tile.corner = least_tile_texels * glm::uvec2(glm::bitfieldDeinterleave(first_cell % cells_in(side_texels_)));
      by_first_cell_.emplace_hint(evicted, first_cell, &tile);
    }
  }
  return tiles;
}

std::vector<std::uint32_t> ShadowAtlas::find_blocks(std::uint32_t block_cells, std::size_t count, bool evicting) const {
  std::vector<std::uint32_t> blocks;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> filled_and_first;
  auto next = by_first_cell_.begin();
  const std::uint32_t end = cells_in(side_texels_) * layer_count_;
  for (std::uint32_t first = 0; first < end && blocks.size() < count;) {
    std::uint32_t filled = 0;
    for (; next != by_first_cell_.end() && next->first < first + block_cells; ++next) {
      filled += cells_in(next->second->face.size_texels);
    }
    if (filled == 0) {
      blocks.push_back(first);
    } else if (evicting && cells_in(std::prev(next)->second->face.size_texels) < block_cells) {
      filled_and_first.emplace_back(filled, first);
    }
    first += std::max(filled, block_cells);
  }
  std::ranges::sort(filled_and_first);
  for (std::size_t i = 0; i < filled_and_first.size() && blocks.size() < count; ++i) {
    blocks.push_back(filled_and_first[i].second);
  }
  return blocks;
}

void ShadowAtlas::forget_unused_since(std::uint64_t view) {
  std::erase_if(tiles_, [&](const auto& entry) {
    const bool unused = entry.second.last_view < view;
    if (unused) by_first_cell_.erase(entry.second.first_cell);
    return unused;
  });
}

void ShadowAtlas::outdate(std::span<const Bounds> changes) {
  if (changes.empty() || tiles_.empty()) return;
  const BoxTree tree(changes, 1);
  for (auto& entry : tiles_) {
    Tile& tile = entry.second;
    std::optional<ConvexVolume> volume;
    tree.walk([&](const BoxTree::Node& node) {
      if (tile.content == Content::outdated || !tile.face.has_in_range(node.box)) return false;
      if (!volume) volume = tile.face.volume();
      if (!volume->touches(node.box)) return false;
      if (node.is_leaf) tile.content = Content::outdated;
      return true;
    });
  }
}

void ShadowAtlas::clear() {
  tiles_.clear();
  by_first_cell_.clear();
}

}  // namespace farol::render
