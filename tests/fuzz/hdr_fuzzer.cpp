// Reads any bytes as a Radiance or OpenEXR image.

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "io/hdr_image.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    farol::io::Budget budget(4 << 20);
    const farol::HdrImage image = farol::io::decode_hdr_image({bytes, size}, budget);
    const auto is_light = [](float value) { return std::isfinite(value) && value >= 0; };
    if (!check(image) || !std::ranges::all_of(image.rgba, is_light)) std::abort();
  } catch (const farol::io::Failure&) {
    return 0;
  }
  return 0;
}
