#include <turbojpeg.h>

#include <memory>
#include <new>

#include "io/codecs.hpp"
#include "io/failure.hpp"

namespace farol::io {
namespace {

/// Encoders write about ten. Each costs a pass over the image, however few bytes it has.
constexpr int max_progressive_scans = 100;

using Decompressor = std::unique_ptr<void, decltype(&tj3Destroy)>;

/// The library only warns of missing or corrupt pixels, as it does of the harmless oddities of some cameras.
void require_pixels_intact(const Decompressor& decompressor, int result) {
  if (result == 0) return;
  const bool warning = tj3GetErrorCode(decompressor.get()) == TJERR_WARNING;
  const std::string_view message = tj3GetErrorStr(decompressor.get());
  const bool harmless = message.find("extraneous bytes") != std::string_view::npos ||
                        message.starts_with("Warning: unknown JFIF") || message.starts_with("Invalid SOS");
  if (!warning || !harmless) fail("broken JPEG: {}", message);
}

Decompressor read_header(std::string_view bytes) {
  Decompressor decompressor(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  if (!decompressor) throw std::bad_alloc();
  tj3Set(decompressor.get(), TJPARAM_SCANLIMIT, max_progressive_scans);
  tj3Set(decompressor.get(), TJPARAM_SAVEMARKERS, 0);
  require_pixels_intact(decompressor, tj3DecompressHeader(decompressor.get(), unsigned_bytes(bytes), bytes.size()));
  return decompressor;
}

ImageSize measure(std::string_view bytes) {
  const Decompressor decompressor = read_header(bytes);
  const int width = tj3Get(decompressor.get(), TJPARAM_JPEGWIDTH);
  const int height = tj3Get(decompressor.get(), TJPARAM_JPEGHEIGHT);
  if (width <= 0 || height <= 0) fail("broken JPEG: it holds no image");
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

void decode(std::string_view bytes, Image& image) {
  const Decompressor decompressor = read_header(bytes);
  require_pixels_intact(decompressor, tj3Decompress8(decompressor.get(), unsigned_bytes(bytes), bytes.size(),
                                                     image.rgba.data(), 0, TJPF_RGBA));
}

}  // namespace

ImageCodec jpeg_codec() { return {measure, decode}; }

}  // namespace farol::io
