#pragma once

#include <cstdint>
#include <string>

#include "gpu/bindings.hpp"
#include "render/common/flags.hpp"

namespace farol::render {

/// The ways in which surfaces are drawn. surface/stages.cpp describes each.
enum class Stage : std::uint8_t {
  depth,
  mark_slices,
  count_glass,
  peel_glass,
  peel_nearest_glass,
  list_fragments,
  attenuate,
  shade,
  shadow,
  bake_mask
};
inline constexpr std::size_t stage_count = static_cast<std::size_t>(Stage::bake_mask) + 1;
using Stages = Flags<Stage>;

/// What a feature of the renderer adds to the shader that draws surfaces. The pass that owns the feature returns
/// resources under the names of these bindings.
struct ShadingFeature {
  std::string wgsl;
  gpu::BindingList bindings;
  Stages stages{Stage::shade};  ///< Those whose pipelines read the bindings.
};

}  // namespace farol::render
