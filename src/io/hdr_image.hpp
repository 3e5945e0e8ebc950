#pragma once

#include <string_view>

#include "farol/image.hpp"
#include "io/limits.hpp"

namespace farol::io {

/// Decodes a Radiance or OpenEXR file's bytes, as `load_hdr_image` describes.
HdrImage decode_hdr_image(std::string_view bytes, Budget& budget);

}  // namespace farol::io
