#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "farol/renderer.hpp"
#include "render/common/features.hpp"
#include "render/common/shading_feature.hpp"

namespace farol::render {

/// How much of a surface a stage looks at.
enum class StageReads : std::uint8_t {
  position,
  mask,  ///< The alpha of a masked surface, and only the position of any other.
  alpha,
  everything,
};

enum class StageWrites : std::uint8_t {
  storage,
  depth,           ///< The nearest surface's.
  farthest_depth,  ///< The farthest surface's.
  layer_count,     ///< Adds to a texture of `layer_count_format`.
  color,
  baked_mask,  ///< A texture of `baked_mask_format`, without depth. The vertices come from the BVH.
};

struct StageTraits {
  Stage stage;
  std::string_view name;
  /// Whether a renderer may draw such a surface in this stage, and so needs a pipeline for it.
  bool (*draws)(const SurfaceFeatures& surface, const RendererOptions& options);
  StageReads reads;
  StageWrites writes;
  std::string_view entry_point;  ///< Of the fragment shader.
  std::string_view vertex_entry_point = "vertex";
  bool from_camera = true;  ///< If not, there is one sample, and both sides of a triangle are drawn.

  /// Whether a surface is drawn without its material, from its positions alone.
  [[nodiscard]] bool is_bare(const SurfaceFeatures& surface) const {
    return reads == StageReads::position || (reads == StageReads::mask && !surface.has(MaterialFeature::masked));
  }
  /// Those of a surface's features that the stage depends on. The fewer they are, the more surfaces share a pipeline.
  [[nodiscard]] SurfaceFeatures relevant(const SurfaceFeatures& surface) const;
};

const StageTraits& traits_of(Stage stage);
std::span<const StageTraits> all_stages();

}  // namespace farol::render
