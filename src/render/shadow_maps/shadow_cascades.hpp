#pragma once

#include <vector>

#include "render/shadow_maps/shadow_face.hpp"
#include "render/shadow_maps/shadow_view.hpp"

namespace farol::render {

inline constexpr std::size_t max_cascades = 8;

/// A depth slice of the view frustum, which each directional light covers with one face.
struct Cascade {
  Sphere sphere;
  float end_depth = 0;     ///< Along the line of sight.
  float pixel_metres = 0;  ///< The size of a pixel in it, which a texel should match.
};

/// Returns the cascades from near to far. They end at fixed depths and keep their sizes as the camera turns and moves.
std::vector<Cascade> slice_into_cascades(const ShadowView& view);

/// The face that covers a cascade. It moves by whole texels, and in large steps, so that it stays cached.
ShadowFace cover(const Cascade& cascade, const Light& light);

}  // namespace farol::render
