#pragma once

#include <string_view>

#include "farol/image.hpp"
#include "io/limits.hpp"

namespace farol::io {

/// Reads a Radiance picture (.hdr), flat or in either run-length encoding, in any orientation.
HdrImage decode_radiance(std::string_view bytes, Budget& budget);

}  // namespace farol::io
