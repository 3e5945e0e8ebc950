#pragma once

#include <ImathMatrix.h>
#include <ImfHeader.h>

#include <optional>

#include "farol/image.hpp"

namespace farol::io::exr {

/// The matrix that takes a part's colours, as row vectors, to Rec. 709 primaries with a D65 white point. There is none
/// if they need no conversion. A part that names no colour space has that of the file's first part.
std::optional<Imath::M44f> rec709_conversion(const Imf::Header& part, const Imf::Header& first_part);

void transform_colors(HdrImage& image, const Imath::M44f& matrix);

}  // namespace farol::io::exr
