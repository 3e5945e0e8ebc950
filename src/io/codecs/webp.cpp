#include <webp/decode.h>

#include "io/codecs.hpp"
#include "io/failure.hpp"

namespace farol::io {
namespace {

ImageSize measure(std::string_view bytes) {
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(unsigned_bytes(bytes), bytes.size(), &features) != VP8_STATUS_OK) {
    fail("broken WebP: its header is truncated or corrupt");
  }
  if (features.has_animation != 0) fail("an animated WebP cannot be a texture");
  return {static_cast<std::uint32_t>(features.width), static_cast<std::uint32_t>(features.height)};
}

void decode(std::string_view bytes, Image& image) {
  const auto row_bytes = static_cast<int>(image.width * 4);
  if (!WebPDecodeRGBAInto(unsigned_bytes(bytes), bytes.size(), image.rgba.data(), image.rgba.size(), row_bytes)) {
    fail("broken WebP: it is truncated or corrupt");
  }
}

}  // namespace

ImageCodec webp_codec() { return {measure, decode}; }

}  // namespace farol::io
