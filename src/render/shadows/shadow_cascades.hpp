#pragma once

#include <vector>

#include "render/shadows/shadow_face.hpp"
#include "render/shadows/shadow_view.hpp"

namespace farol::render {

inline constexpr std::size_t max_cascades = 8;
/// The last part of a cascade, as a share of its depth, in which it fades into the next.
inline constexpr float cascade_fade = 0.15F;

/// A slice of the view, which each directional light covers with one face.
struct Cascade {
  Sphere sphere;
  float fade_depth = 0;  ///< Along the line of sight.
  float end_depth = 0;
  float pixel_metres = 0;  ///< What a texel should measure.
};

/// From near to far. They end at fixed depths and keep their sizes as the camera turns and moves.
std::vector<Cascade> slice_into_cascades(const ShadowView& view);

/// The face that covers a cascade. It moves in whole texels, so that edges stand still, and seldom, so that it is kept.
ShadowFace cover(const Cascade& cascade, const Light& light);

}  // namespace farol::render
