#pragma once

#include <string_view>

#include "farol/image.hpp"
#include "io/limits.hpp"

namespace farol::io {

/// What `load_hdr_image` makes of a file's bytes.
HdrImage decode_hdr_image(std::string_view bytes, Budget& budget);

}  // namespace farol::io
