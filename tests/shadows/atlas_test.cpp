#include <gtest/gtest.h>

#include <algorithm>

#include "render/shadow_maps/shadow_atlas.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

using render::ShadowAtlas;
using render::ShadowFace;

TEST(ShadowAtlas, FitsAnyFacesWhoseAreasFitWithoutOverlapOrStaleContent) {
  ShadowAtlas atlas(8 << 20);
  constexpr std::uint32_t cell = ShadowAtlas::least_tile_texels;
  const std::uint32_t cells_across = atlas.side_texels() / cell;
  // Stands for the texture: which face was last drawn in each cell.
  std::vector<float> drawn(atlas.texel_count() / cell / cell);
  Random random(1);
  std::vector<ShadowFace> faces;
  std::uint32_t made = 0;
  std::size_t kept = 0;

  for (int view = 0; view < 100; ++view) {
    std::erase_if(faces, [&](const ShadowFace&) { return random.below(4) == 0; });
    std::uint64_t room = atlas.texel_count();
    for (const ShadowFace& face : faces) room -= face.size_texels * face.size_texels;
    // Every other view fills the atlas to the last texel.
    while (room > (view % 2 == 0 ? 0 : atlas.texel_count() / 4)) {
      const std::uint16_t size = cell << random.below(8);
      if (std::uint64_t{size} * size > room) continue;
      room -= size * size;
      faces.push_back({.origin = {++made, 0, 0}, .size_texels = size});
    }

    const std::span<ShadowAtlas::Tile* const> tiles = atlas.place(faces);
    const auto each_cell = [&](const ShadowAtlas::Tile& tile, const auto& visit) {
      const std::uint32_t across = tile.face.size_texels / cell;
      for (std::uint32_t i = 0; i < across * across; ++i) {
        const glm::uvec2 at = tile.corner / cell + glm::uvec2(i % across, i / across);
        visit(drawn.at((tile.layer * cells_across + at.y) * cells_across + at.x));
      }
    };
    for (ShadowAtlas::Tile* tile : tiles) {
      ASSERT_LE(std::max(tile->corner.x, tile->corner.y) + tile->face.size_texels, atlas.side_texels());
      if (std::exchange(tile->content, ShadowAtlas::Content::drawn) == ShadowAtlas::Content::drawn) {
        ++kept;
      } else {
        each_cell(*tile, [&](float& content) { content = tile->face.origin.x; });
      }
    }
    for (std::size_t i = 0; i < faces.size(); ++i) {
      bool intact = true;
      each_cell(*tiles[i], [&](float content) { intact &= content == faces[i].origin.x; });
      ASSERT_TRUE(intact) << "view " << view << ", face " << i;
    }
  }
  EXPECT_GT(kept, made);
}

}  // namespace
}  // namespace farol::test
