#include <zlib.h>

#include <cstddef>
#include <string>

#include "farol/io.hpp"
#include "io/pixels.hpp"
#include "io/png_errors.hpp"

namespace farol {
namespace {

void append_bytes(png_structp png, png_bytep bytes, std::size_t count) {
  static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(bytes), count);
}

void encode(png_structp png, png_infop info, const Image& image) {
  const bool opaque = io::all_opaque<std::uint8_t>(image.rgba, 255);
  png_set_IHDR(png, info, image.width, image.height, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
  // Rendered pictures are smooth, so one filter with run-length coding compresses nearly as well as a full search.
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  png_set_compression_strategy(png, Z_RLE);
  png_write_info(png, info);
  if (opaque) png_set_filler(png, 0, PNG_FILLER_AFTER);
  for (std::size_t row = 0; row < image.height; ++row) png_write_row(png, &image.rgba[row * image.width * 4]);
  png_write_end(png, info);
}

}  // namespace

Status write_png(const std::filesystem::path& path, const Image& image) {
  if (Status valid = check(image); !valid) return valid.error().within(path.string());
  std::string bytes;
  std::string problem = "out of memory";
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &problem, io::keep_png_error, io::drop_png_warning);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, &bytes, append_bytes, [](png_structp) {});
  const bool encoded = info && io::png_succeeds(png, [&] { encode(png, info, image); });
  png_destroy_write_struct(&png, &info);
  if (!encoded) return Error{problem}.within(path.string());
  return write_file(path, bytes);
}

}  // namespace farol
