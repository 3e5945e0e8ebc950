#pragma once

#include "farol/image.hpp"
#include "gpu/context.hpp"

namespace farol::render {

/// An equirectangular image on the GPU, with its values scaled into the range of half floats.
struct Panorama {
  gpu::Texture texture;
  float unit_nits = 0;  ///< The luminance that a texel of 1 stands for.
  float mean_nits = 0;  ///< Over all directions.
};

/// Values that are negative or not finite count as 0. A very large image is scaled down.
Panorama upload_panorama(gpu::Context& context, const HdrImage& image);

}  // namespace farol::render
