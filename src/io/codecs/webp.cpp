#include <webp/decode.h>

#include <new>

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
  WebPDecoderConfig config{};
  if (WebPInitDecoderConfig(&config) == 0) fail("the WebP library is of another version than farol was built with");
  config.output.colorspace = MODE_RGBA;
  config.output.is_external_memory = 1;
  config.output.u.RGBA = {
      .rgba = image.rgba.data(), .stride = static_cast<int>(image.width * 4), .size = image.rgba.size()};
  const VP8StatusCode status = WebPDecode(unsigned_bytes(bytes), bytes.size(), &config);
  if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
  if (status != VP8_STATUS_OK) fail("broken WebP: it is truncated or corrupt");
}

}  // namespace

ImageCodec webp_codec() { return {measure, decode}; }

}  // namespace farol::io
