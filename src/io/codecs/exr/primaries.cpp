// Colours go from the file's primaries to CIE XYZ, are adapted from the file's white point to D65, and go on to
// Rec. 709. The adaptation is the linear Bradford transform, which ICC profiles and ACES also use.

#include "io/codecs/exr/primaries.hpp"

#include <ImfStandardAttributes.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "io/failure.hpp"

namespace farol::io::exr {
namespace {

/// Since OpenEXR 3.4, a file may give its colour space as a Color Interop Forum ID in place of chromaticities.
std::optional<Imf::Chromaticities> chromaticities_of_id(std::string_view id) {
  const Imath::V2f d65 = Imf::Chromaticities().white;
  const Imath::V2f aces_white(0.32168F, 0.33767F);
  const std::array<std::pair<std::string_view, Imf::Chromaticities>, 5> spaces{{
      {"lin_ap0_", {{0.7347F, 0.2653F}, {0, 1}, {0.0001F, -0.077F}, aces_white}},
      {"lin_ap1_", {{0.713F, 0.293F}, {0.165F, 0.83F}, {0.128F, 0.044F}, aces_white}},
      {"lin_adobergb_", {{0.64F, 0.33F}, {0.21F, 0.71F}, {0.15F, 0.06F}, d65}},
      {"lin_p3d65_", {{0.68F, 0.32F}, {0.265F, 0.69F}, {0.15F, 0.06F}, d65}},
      {"lin_rec2020_", {{0.708F, 0.292F}, {0.17F, 0.797F}, {0.131F, 0.046F}, d65}},
  }};
  for (const auto& [prefix, chromaticities] : spaces) {
    if (id.starts_with(prefix)) return chromaticities;
  }
  return std::nullopt;
}

std::optional<Imf::Chromaticities> chromaticities_of(const Imf::Header& header) {
  if (Imf::hasChromaticities(header)) return Imf::chromaticities(header);
  const auto* id = header.findTypedAttribute<Imf::StringAttribute>("colorInteropID");
  return id ? chromaticities_of_id(id->value()) : std::nullopt;
}

/// In XYZ, between two white points that are given as CIE (x, y).
Imath::M44f bradford_adaptation(const Imath::V2f& from, const Imath::V2f& to) {
  const Imath::M44f to_cones(Imath::M33f(0.8951F, -0.7502F, 0.0389F,  //
                                         0.2664F, 1.7135F, -0.0685F,  //
                                         -0.1614F, 0.0367F, 1.0296F),
                             Imath::V3f(0));
  const auto cones = [&](const Imath::V2f& white) {
    return Imath::V3f(white.x / white.y, 1, (1 - white.x - white.y) / white.y) * to_cones;
  };
  return to_cones * Imath::M44f().setScale(cones(to) / cones(from)) * to_cones.inverse();
}

[[noreturn]] void refuse_chromaticities() { fail("the OpenEXR image's chromaticities do not describe a colour space"); }

}  // namespace

std::optional<Imath::M44f> rec709_conversion(const Imf::Header& part, const Imf::Header& first_part) {
  const Imf::Chromaticities rec709;
  const Imf::Chromaticities stored = chromaticities_of(part).value_or(chromaticities_of(first_part).value_or(rec709));
  const Imath::V2f neutral = Imf::hasAdoptedNeutral(part) ? Imf::adoptedNeutral(part) : stored.white;
  if (stored == rec709 && neutral == rec709.white) return std::nullopt;
  try {
    Imath::M44f matrix =
        Imf::RGBtoXYZ(stored, 1) * bradford_adaptation(neutral, rec709.white) * Imf::XYZtoRGB(rec709, 1);
    if (!std::ranges::all_of(std::span(matrix.getValue(), 16), [](float value) { return std::isfinite(value); })) {
      refuse_chromaticities();
    }
    return matrix;
  } catch (const std::invalid_argument&) {
    refuse_chromaticities();
  }
}

void transform_colors(HdrImage& image, const Imath::M44f& matrix) {
  for (std::size_t red = 0; red < image.rgba.size(); red += 4) {
    Imath::V3f color;
    matrix.multDirMatrix(Imath::V3f(image.rgba[red], image.rgba[red + 1], image.rgba[red + 2]), color);
    std::copy_n(color.getValue(), 3, &image.rgba[red]);
  }
}

}  // namespace farol::io::exr
