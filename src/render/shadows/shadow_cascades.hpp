#pragma once

#include <vector>

#include "render/shadows/shadow_face.hpp"
#include "render/shadows/shadow_view.hpp"

namespace farol::render {

inline constexpr std::size_t max_cascades = 8;
/// The fraction of a cascade's depth range, at its far end, over which it fades into the next.
inline constexpr float cascade_fade = 0.15F;

/// A depth slice of the view frustum, which each directional light covers with one face.
struct Cascade {
  Sphere sphere;
  float fade_depth = 0;  ///< Where the fade starts, along the line of sight.
  float end_depth = 0;
  float pixel_metres = 0;  ///< The size of a pixel in it, which a texel should match.
};

/// Returns the cascades from near to far. They end at fixed depths and keep their sizes as the camera turns and moves.
std::vector<Cascade> slice_into_cascades(const ShadowView& view);

/// The face that covers a cascade. It moves by whole texels, so that shadow edges do not shimmer, and in large steps,
/// so that it stays cached.
ShadowFace cover(const Cascade& cascade, const Light& light);

}  // namespace farol::render
