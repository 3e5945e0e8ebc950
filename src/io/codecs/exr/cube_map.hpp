#pragma once

#include "farol/image.hpp"
#include "io/codecs.hpp"

namespace farol::io::exr {

/// The size of the equirectangular image that a cube map becomes. Fails if `faces` is not six squares in a column, or
/// if the result is past the limits.
ImageSize equirectangular_size(ImageSize faces);

/// Resamples a cube map. The result is oriented as OpenEXR's latitude-longitude form of the same environment is, so
/// that either form lights a scene alike.
HdrImage equirectangular_from_cube_map(const HdrImage& faces);

}  // namespace farol::io::exr
