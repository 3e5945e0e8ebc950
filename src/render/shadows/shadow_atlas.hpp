#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "render/shadows/shadow_face.hpp"
#include "scene/box_tree.hpp"

namespace farol::render {

/// Which face lies where in the layers of the shadow texture, and whether it is up to date. A face is found by its
/// value, so a light that has moved simply asks for another.
///
/// Squares whose sides are powers of two lie along a Z curve, each at a multiple of its area. So faces fit if their
/// areas do, and a large one can always take the place of smaller ones.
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

  /// A tile for each of a view's faces, whose areas must fit. They last until the next call.
  std::span<Tile* const> place(std::span<const ShadowFace> faces);

  /// Outdates the tiles that could show anything in these boxes.
  void outdate(std::span<const Bounds> changes);

  void clear();

 private:
  /// A stretch of the curve, in cells of the least tile's size.
  struct Block {
    std::uint32_t first_cell = 0;
    std::uint32_t cell_count = 0;
    Tile* tile = nullptr;
  };

  /// Gives a block to each of some tiles of one size. Returns the smaller tiles that had to give way.
  std::vector<Tile*> settle(std::span<Tile* const> tiles);
  /// The first cells of up to `count` blocks. With `evicting`, of those that hold least, and otherwise of free ones.
  [[nodiscard]] std::vector<std::uint32_t> find_blocks(std::uint32_t block_cells, std::size_t count,
                                                       bool evicting) const;
  void forget_unused_since(std::uint64_t view);

  std::uint32_t side_texels_;
  std::uint32_t layer_count_;
  std::uint64_t view_ = 0;
  std::unordered_map<ShadowFace, Tile, ShadowFace::Hash> tiles_;
  std::vector<Block> taken_;  // In order.
  std::vector<Tile*> in_view_;
};

}  // namespace farol::render
