#include "io/hdr_image.hpp"

#include <cmath>

#include "farol/io.hpp"
#include "io/codecs.hpp"
#include "io/radiance.hpp"
#include "io/read_file.hpp"

namespace farol {

HdrImage io::decode_hdr_image(std::string_view bytes, Budget& budget) {
  if (bytes.starts_with("#?")) return decode_radiance(bytes, budget);
  if (!bytes.starts_with("\x76\x2F\x31\x01")) fail("is neither a Radiance .hdr nor an OpenEXR image");

  // A sun that overflowed half floats is infinite, and lossy compression rings below zero beside it.
  constexpr float largest_half = 65504;
  HdrImage image = decode_exr(bytes, budget);
  for (float& value : image.rgba) {
    if (!(value > 0)) value = 0;
    if (std::isinf(value)) value = largest_half;
  }
  return image;
}

Result<HdrImage> load_hdr_image(const std::filesystem::path& path) {
  return io::result_of_loading(path, [&] {
    io::Budget budget;
    return io::decode_hdr_image(io::read_file(path, budget), budget);
  });
}

}  // namespace farol
