#include "render/shadows/shadow_table.hpp"

#include <algorithm>
#include <bit>
#include <format>
#include <limits>
#include <numbers>
#include <utility>

#include "gpu/shaders.hpp"
#include "lights/lighting.hpp"
#include "render/shadows/shadow_heads.wgsl.hpp"
#include "render/shadows/shadow_lights.hpp"
#include "render/shadows/shadow_uniform.wgsl.hpp"

namespace farol::render {
namespace {

using Tiles = std::span<ShadowAtlas::Tile* const>;

constexpr std::uint32_t record_mask = (1U << 17) - 1;
static_assert(max_shadowed_lights * (1 + 3 + 3 * max_cascades) <= record_mask);

/// Builds the table's records. Their layouts are described in shadows.wgsl, above the functions that read them.
struct Records {
  std::vector<glm::uvec4> words;
  float side_texels;

  void add(glm::vec4 values) { words.push_back(glm::floatBitsToUint(values)); }

  /// `half_width` is the value of the shader's face coordinate at the tile's edge.
  [[nodiscard]] glm::uvec4 describe(const ShadowAtlas::Tile& tile, float half_width = 1) const {
    if (tile.content != ShadowAtlas::Content::drawn) return {};
    const float half_size = 0.5F * static_cast<float>(tile.face.size_texels);
    const glm::vec3 placement = glm::vec3(glm::vec2(tile.corner) + half_size, half_size / half_width) / side_texels;
    return {glm::floatBitsToUint(placement), tile.layer};
  }

  void add_cube(Tiles tiles) {
    const std::size_t first = words.size();
    words.resize(first + 6);
    for (const ShadowAtlas::Tile* tile : tiles) {
      const glm::vec3 axis = tile->face.axis;
      const std::size_t side = (axis.y != 0 ? 2 : 0) + (axis.z != 0 ? 4 : 0) + (axis.x + axis.y + axis.z < 0 ? 1 : 0);
      words[first + side] = describe(*tile, tile->face.half_width);
    }
  }

  void add_cone(const ShadowAtlas::Tile& tile, bool holds_every_caster) {
    const glm::mat3 axes = shadow_axes(tile.face.axis);
    add({axes[0] / tile.face.half_width, holds_every_caster ? 1 : std::numeric_limits<float>::max()});
    add({axes[1] / tile.face.half_width, 0});
    add({axes[2], 0});
    words.push_back(describe(tile));
  }

  void add_cascades(Tiles tiles, std::span<const Cascade> cascades) {
    const glm::mat3 axes = shadow_axes(tiles[0]->face.axis);
    for (glm::length_t i = 0; i < 3; ++i) add({axes[i], 0});
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      add({tiles[i]->face.origin, tiles[i]->face.half_width});
      words.push_back(describe(*tiles[i]));
      add(i + 1 < tiles.size() ? glm::vec4(cascades[i].fade_depth, cascades[i].end_depth, 0, 0)
                               : glm::vec4(std::numeric_limits<float>::infinity()));
    }
  }
};

// Packs a light's head, which `shadow_of` in shadows.wgsl describes.
std::uint32_t head_of(const ShadowedLight& light, const ShadowFace& face, float filter_texels,
                      std::size_t first_record) {
  // The 3% margin covers two errors: the record's index overwrites the float's low bits, which changes it by up to
  // 1.6%, and a rasteriser moves vertices by up to 1/256 texel.
  const float reach = 1.03F * filter_texels * 2 * face.half_width / static_cast<float>(face.size_texels);
  return (std::bit_cast<std::uint32_t>(light.mapping == ShadowMapping::cube ? reach
                                                                            : -std::numbers::sqrt2_v<float> * reach) &
          ~record_mask) |
         static_cast<std::uint32_t>(first_record);
}

}  // namespace

ShadowTable::ShadowTable(gpu::Context& context, Culling strategy)
    : context_(context),
      bindings_(context.device(), WGPUShaderStage_Compute,
                lights::Lighting::bindings() +
                    gpu::BindingList{gpu::binding::uniform("shadows", "Shadows"),
                                     gpu::binding::writable_storage("shadow_table", "array<u32>")}) {
  const auto module =
      gpu::make_module(context.device(), "shadow heads",
                       gpu::join({gpu::wgsl_items(), bindings_.wgsl(0), lights::Lighting::wgsl(strategy),
                                  wgsl::shadow_uniform, wgsl::shadow_heads}));
  find_heads_ = gpu::make_kernel(context.device(), module.get(), "find_heads", {bindings_.layout()});
}

std::string ShadowTable::wgsl() {
  return gpu::wgsl_constant("SHADOW_RECORD_MASK", record_mask) +
         std::format(
             "const SHADOW_NEAR = {:e};\nconst SHADOW_PARALLEL_REACH = {:e};\nconst SHADOW_BORDER_TEXELS = {:e};\n",
             shadow_near_metres, shadow_parallel_reach, shadow_border_texels);
}

void ShadowTable::set(const ShadowPlan& plan, Tiles tiles, std::uint32_t side_texels, float filter_texels) {
  // The table starts with the (index, head) pairs that shadow_heads.wgsl searches.
  Records records{std::vector<glm::uvec4>(plan.lights.size() / 2 + 1), static_cast<float>(side_texels)};
  std::uint32_t pair_count = 0;
  for (const ShadowedLight& light : plan.lights) {
    const Tiles own = tiles.subspan(light.first_face, light.face_count);
    if (std::ranges::count(own, ShadowAtlas::Content::drawn, &ShadowAtlas::Tile::content) == 0) continue;
    ++pair_count;
    glm::uvec4& pairs = records.words[pair_count / 2];
    const auto lane = static_cast<glm::length_t>(2 * (pair_count % 2));
    pairs[lane] = light.index;
    pairs[lane + 1] = head_of(light, own[0]->face, filter_texels, records.words.size());
    if (light.mapping == ShadowMapping::cube) {
      records.add_cube(own);
    } else if (light.mapping == ShadowMapping::cascades) {
      records.add_cascades(own, plan.cascades);
    } else {
      records.add_cone(*own[0], light.mapping == ShadowMapping::aimed);
    }
  }
  records.words[0].x = pair_count;

  is_uploaded_ = is_uploaded_ && records.words == records_;
  records_ = std::move(records.words);
}

const gpu::Buffer& ShadowTable::record(const gpu::Recorder& recorder, const gpu::Resources& inputs,
                                       std::uint32_t slot_count) {
  const std::span<const std::byte> records = std::as_bytes(std::span(records_));
  const bool is_new = context_.fit(table_, "shadow table", records.size() + slot_count * sizeof(std::uint32_t));
  if (!std::exchange(is_uploaded_, true) || is_new) context_.write_in_order(recorder.encoder, table_, records);
  gpu::ComputePass pass(recorder, "shadows");
  pass.bind(0, bindings_.bind(inputs + gpu::Resources{{"shadow_table", table_}}));
  pass.run_items(find_heads_, slot_count);
  return table_;
}

}  // namespace farol::render
