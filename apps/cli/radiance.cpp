// Exposure bracketing. A frame is drawn in half floats, which span 9 orders of magnitude, while one picture can span
// 14. So the darkest and the brightest values, if there are any, come from frames with other exposures.

#include "cli/radiance.hpp"

#include <algorithm>
#include <cstring>

namespace farol::cli {
namespace {

// Powers of two, so that scaling loses no precision. A frame is accurate from 2^-14 to 2^15, divided by its exposure.
constexpr float middle_exposure = 0x1p-4F;
constexpr float dark_exposure = 0x1p14F;
constexpr float bright_exposure = 0x1p-22F;
constexpr float darkest_in_middle = 0x1p-13F / middle_exposure;
// One of a pixel's four samples may have been clipped.
constexpr float brightest_in_middle = 0x1p13F / middle_exposure;

}  // namespace

HdrImage draw_radiance(Offscreen& offscreen, const Subject& subject, glm::uvec2 size) {
  const auto draw = [&](float exposure) {
    DrawOptions options = subject.options;
    options.exposure = exposure;
    options.linear_output = true;
    offscreen.draw(subject.camera, options);
    const std::vector<std::uint8_t> texels = offscreen.read_texels();
    std::vector<float> rgba(texels.size() / sizeof(float));
    std::memcpy(rgba.data(), texels.data(), texels.size());
    for (std::size_t i = 0; i < rgba.size(); ++i) rgba[i] /= i % 4 == 3 ? 1 : exposure;
    return rgba;
  };
  if (subject.options.show != Show::shaded) return {size.x, size.y, draw(1)};

  HdrImage image{size.x, size.y, draw(middle_exposure)};
  const auto redraw = [&](float exposure, auto is_doubtful) {
    if (std::ranges::none_of(image.rgba, is_doubtful)) return;
    const std::vector<float> better = draw(exposure);
    for (std::size_t i = 0; i < better.size(); ++i) {
      if (is_doubtful(image.rgba[i])) image.rgba[i] = better[i];
    }
  };
  redraw(dark_exposure, [](float nits) { return nits < darkest_in_middle; });
  redraw(bright_exposure, [](float nits) { return nits > brightest_in_middle; });
  return image;
}

}  // namespace farol::cli
