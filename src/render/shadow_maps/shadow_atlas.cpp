#include "render/shadow_maps/shadow_atlas.hpp"

#include <algorithm>
#include <functional>
#include <glm/gtc/bitfield.hpp>
#include <map>
#include <optional>
#include <utility>

namespace farol::render {
namespace {

// An unused tile is kept for at least this many views: enough for a split screen, or for a brief turn of the camera.
constexpr std::uint64_t views_kept = 32;

std::uint32_t cells_in(std::uint32_t side_texels) {
  const std::uint32_t across = side_texels / ShadowAtlas::least_tile_texels;
  return across * across;
}

}  // namespace

ShadowAtlas::ShadowAtlas(std::uint64_t bytes)
    : side_texels_(bytes >= 32 << 20 ? 2048 : 1024),
      layer_count_(static_cast<std::uint32_t>(bytes / sizeof(float) / side_texels_ / side_texels_)) {}

std::span<ShadowAtlas::Tile* const> ShadowAtlas::place(std::span<const ShadowFace> faces) {
  if (++view_ % views_kept == 0) forget_unused_since(view_ - views_kept);
  std::map<std::uint16_t, std::vector<Tile*>, std::greater<>> waiting_by_size;
  const std::vector<Tile*> before = std::exchange(in_view_, {});
  in_view_.reserve(faces.size());
  std::size_t guess = 0;
  for (const ShadowFace& face : faces) {
    // Most faces come in the same order as in the last view, so trying the next tile of that view saves a hash lookup.
    Tile* tile = guess < before.size() && before[guess]->face == face ? before[guess] : nullptr;
    if (!tile) {
      const auto [entry, added] = tiles_.try_emplace(face, face);
      tile = &entry->second;
      if (added) waiting_by_size[face.size_texels].push_back(tile);
    }
    if (tile->last_view + 1 == view_) guess = tile->rank_in_view + 1;
    tile->last_view = view_;
    tile->rank_in_view = in_view_.size();
    in_view_.push_back(tile);
  }
  for (const auto& [size, waiting] : waiting_by_size) {
    // Evicted tiles are smaller, so a later turn of this loop allocates them again.
    for (Tile* evicted : allocate(waiting)) waiting_by_size[evicted->face.size_texels].push_back(evicted);
  }
  return in_view_;
}

std::vector<ShadowAtlas::Tile*> ShadowAtlas::allocate(std::span<Tile* const> tiles) {
  const std::uint32_t cells = cells_in(tiles[0]->face.size_texels);
  std::vector<std::uint32_t> blocks = find_blocks(cells, tiles.size(), false);
  std::vector<Tile*> evicted;
  if (blocks.size() < tiles.size()) {
    forget_unused_since(view_);
    blocks = find_blocks(cells, tiles.size(), true);
    std::ranges::sort(blocks);
    std::erase_if(taken_, [&](const Block& block) {
      const bool is_evicted = std::ranges::binary_search(blocks, block.first_cell / cells * cells);
      if (is_evicted) evicted.push_back(block.tile);
      return is_evicted;
    });
  }
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const std::uint32_t first_cell = blocks.at(i);
    tiles[i]->content = Content::outdated;
    tiles[i]->layer = first_cell / cells_in(side_texels_);
    tiles[i]->corner = least_tile_texels * glm::uvec2(glm::bitfieldDeinterleave(first_cell % cells_in(side_texels_)));
    taken_.push_back({first_cell, cells, tiles[i]});
  }
  std::ranges::inplace_merge(taken_, taken_.end() - std::ssize(tiles), {}, &Block::first_cell);
  return evicted;
}

std::vector<std::uint32_t> ShadowAtlas::find_blocks(std::uint32_t block_cells, std::size_t count, bool evicting) const {
  std::vector<std::uint32_t> blocks;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> filled_and_first;
  auto next = taken_.begin();
  const std::uint32_t end = cells_in(side_texels_) * layer_count_;
  for (std::uint32_t first = 0; first < end && blocks.size() < count;) {
    std::uint32_t filled = 0;
    for (; next != taken_.end() && next->first_cell < first + block_cells; ++next) filled += next->cell_count;
    if (filled == 0) {
      blocks.push_back(first);
    } else if (evicting && std::prev(next)->cell_count < block_cells) {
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
  std::erase_if(taken_, [&](const Block& block) {
    const bool unused = block.tile->last_view < view;
    if (unused) tiles_.erase(tiles_.find(block.tile->face));
    return unused;
  });
}

void ShadowAtlas::outdate(std::span<const Bounds> changes) {
  if (changes.empty() || tiles_.empty()) return;
  const BoxTree tree(changes, 1);
  for (const Block& block : taken_) {
    Tile& tile = *block.tile;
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
  taken_.clear();
  in_view_.clear();
}

}  // namespace farol::render
