#include "render/shadow_maps/shadow_table.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <utility>

#include "gpu/shaders.hpp"

namespace farol::render {
namespace {

using Tiles = std::span<ShadowAtlas::Tile* const>;

// A light's head is the index of its first record, above this many bits for its `ShadowMapping`.
constexpr std::uint32_t mapping_bits = 2;

/// Builds the table's records. Their layouts are described in map_lookup.wgsl.
struct Records {
  std::vector<glm::uvec4> words;

  void add(glm::vec4 values) { words.push_back(glm::floatBitsToUint(values)); }

  [[nodiscard]] glm::uvec4 describe(const ShadowAtlas::Tile& tile) const {
    const float half_size = 0.5F * static_cast<float>(tile.face.size_texels);
    const glm::vec3 placement(glm::vec2(tile.corner) + half_size, half_size / tile.face.half_width);
    const std::uint32_t half_size_if_drawn =
        tile.content == ShadowAtlas::Content::drawn ? tile.face.size_texels / 2 : 0;
    return {glm::floatBitsToUint(placement), tile.layer << 16 | half_size_if_drawn};
  }

  void add_cube(Tiles tiles) {
    const std::size_t first = words.size();
    words.resize(first + 6);
    for (const ShadowAtlas::Tile* tile : tiles) {
      const glm::vec3 axis = tile->face.axis;
      const std::size_t side = (axis.y != 0 ? 2 : 0) + (axis.z != 0 ? 4 : 0) + (axis.x + axis.y + axis.z < 0 ? 1 : 0);
      words[first + side] = describe(*tile);
    }
  }

  void add_axes(const ShadowFace& face) {
    const glm::mat3 axes = shadow_axes(face.axis);
    for (glm::length_t i = 0; i < 3; ++i) add({axes[i], 0});
  }

  void add_cascades(Tiles tiles, std::span<const Cascade> cascades) {
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      words.push_back(describe(*tiles[i]));
      add({tiles[i]->face.origin, i + 1 < tiles.size() ? cascades[i].end_depth : std::numeric_limits<float>::max()});
    }
  }
};

}  // namespace

std::string ShadowTable::wgsl() {
  const auto mapping = [](std::string_view name, ShadowMapping value) {
    return gpu::wgsl_constant(name, static_cast<std::uint32_t>(value));
  };
  return gpu::join({gpu::wgsl_constant("MAPPING_BITS", mapping_bits), mapping("CUBE_MAPPING", ShadowMapping::cube),
                    mapping("CASCADES_MAPPING", ShadowMapping::cascades),
                    std::format("const SHADOW_NEAR = {:e};\nconst SHADOW_PARALLEL_REACH = {:e};\n", shadow_near_metres,
                                shadow_parallel_reach)});
}

void ShadowTable::set(const ShadowPlan& plan, Tiles tiles) {
  Records records{std::vector<glm::uvec4>(plan.lights.size() / 2 + 1)};
  std::uint32_t pair_count = 0;
  for (const ShadowedLight& light : plan.lights) {
    const Tiles own = tiles.subspan(light.first_face, light.face_count);
    ++pair_count;
    glm::uvec4& pairs = records.words[pair_count / 2];
    const auto lane = static_cast<glm::length_t>(2 * (pair_count % 2));
    pairs[lane] = light.index;
    pairs[lane + 1] =
        static_cast<std::uint32_t>(records.words.size()) << mapping_bits | static_cast<std::uint32_t>(light.mapping);
    if (light.mapping == ShadowMapping::cube) {
      records.add_cube(own);
      continue;
    }
    records.add_axes(own[0]->face);
    if (light.mapping == ShadowMapping::cascades) {
      records.add_cascades(own, plan.cascades);
    } else {
      records.words.push_back(records.describe(*own[0]));
    }
  }
  records.words[0].x = pair_count;

  is_uploaded_ = is_uploaded_ && records.words == records_;
  records_ = std::move(records.words);
}

const gpu::Buffer& ShadowTable::upload(const gpu::Recorder& recorder, std::uint32_t slot_count) {
  const std::span<const std::byte> records = std::as_bytes(std::span(records_));
  const bool is_new = context_.fit(table_, "shadow table", records.size() + slot_count * sizeof(std::uint32_t));
  if (!std::exchange(is_uploaded_, true) || is_new) context_.write_in_order(recorder.encoder, table_, records);
  return table_;
}

}  // namespace farol::render
