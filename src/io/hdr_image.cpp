#include "io/hdr_image.hpp"

#include "farol/io.hpp"
#include "io/codecs.hpp"
#include "io/radiance.hpp"
#include "io/read_file.hpp"

namespace farol {

HdrImage io::decode_hdr_image(std::string_view bytes, Budget& budget) {
  if (bytes.starts_with("#?")) return decode_radiance(bytes, budget);
  if (!bytes.starts_with("\x76\x2F\x31\x01")) fail("is neither a Radiance .hdr nor an OpenEXR image");
  return decode_exr(bytes, budget);
}

Result<HdrImage> load_hdr_image(const std::filesystem::path& path) {
  return io::result_of_loading(path, [&] {
    io::Budget budget;
    return io::decode_hdr_image(io::read_file(path, budget), budget);
  });
}

}  // namespace farol
