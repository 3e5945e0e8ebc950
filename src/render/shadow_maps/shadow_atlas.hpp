#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "render/shadow_maps/shadow_face.hpp"
#include "scene/box_tree.hpp"

namespace farol::render {

/// Allocates tiles for shadow faces in the layers of the shadow texture, and tracks which are up to date. Tiles are
/// cached by the whole `ShadowFace`, which includes the light's pose, so a moved light misses the cache.
///
/// Tiles are squares whose sides are powers of two. They lie along a Z-order curve, each at a multiple of its area. So
/// faces fit whenever their total area does, and a large tile can always make room by evicting smaller ones.
class ShadowAtlas {
 public:
  static constexpr std::uint32_t least_tile_texels = 8;

  enum class Content : std::uint8_t { outdated, no_casters, drawn };

  struct Tile {
    ShadowFace face;
    Content content = Content::outdated;
    std::uint32_t layer = 0;
    glm::uvec2 corner{0};
    std::uint64_t last_view = 0;
    std::size_t rank_in_view = 0;
  };

  explicit ShadowAtlas(std::uint64_t bytes);

  [[nodiscard]] std::uint32_t side_texels() const { return side_texels_; }
  [[nodiscard]] std::uint32_t layer_count() const { return layer_count_; }
  [[nodiscard]] std::uint64_t texel_count() const { return std::uint64_t{side_texels_} * side_texels_ * layer_count_; }

  /// Returns a tile for each of a view's faces, whose total area must fit. The tiles are valid until the next call.
  std::span<Tile* const> place(std::span<const ShadowFace> faces);

  /// Marks as outdated the tiles whose faces see any of these boxes.
  void outdate(std::span<const Bounds> changes);

  void clear();

 private:
  /// A range of the Z-order curve, in cells of the smallest tile's size.
  struct Block {
    std::uint32_t first_cell = 0;
    std::uint32_t cell_count = 0;
    Tile* tile = nullptr;
  };

  /// Allocates a block for each of the tiles, which have one size. Returns the smaller tiles that it evicted.
  std::vector<Tile*> allocate(std::span<Tile* const> tiles);
  /// Returns the first cells of up to `count` free blocks. With `evicting`, the least occupied blocks make up the rest.
  [[nodiscard]] std::vector<std::uint32_t> find_blocks(std::uint32_t block_cells, std::size_t count,
                                                       bool evicting) const;
  void forget_unused_since(std::uint64_t view);

  std::uint32_t side_texels_;
  std::uint32_t layer_count_;
  std::uint64_t view_ = 0;
  std::unordered_map<ShadowFace, Tile, ShadowFace::Hash> tiles_;
  std::vector<Block> taken_;  // Sorted by first cell.
  std::vector<Tile*> in_view_;
};

}  // namespace farol::render
