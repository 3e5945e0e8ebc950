#include <cstring>
#include <new>

#include "io/codecs.hpp"
#include "io/failure.hpp"
#include "io/png_errors.hpp"

namespace farol::io {
namespace {

/// Deflate spends at least two bits on 258 bytes.
constexpr std::uint64_t max_deflate_ratio = 1032;

class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : unread_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &problem_, keep_png_error, drop_png_warning)),
        info_(png_create_info_struct(png_)) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  ImageSize read_header() {
    if (!info_) throw std::bad_alloc();
    run([this] {
      png_set_read_fn(png_, &unread_, take_bytes);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // The caller checks farol's own limits.
      // Skips every chunk that is not needed for the pixels: gamma, profiles and text.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_read_info(png_, info_);
    });
    return {png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
  }

  /// Whether the bytes after the header are too few for the pixels at any compression.
  [[nodiscard]] bool lacks_data() const {
    return png_get_rowbytes(png_, info_) / 2 > unread_.size() * max_deflate_ratio / png_get_image_height(png_, info_);
  }

  void read_pixels(Image& image) {
    run([&] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
      const int pass_count = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
      for (int pass = 0; pass < pass_count; ++pass) {
        for (std::size_t row = 0; row < image.height; ++row) {
          png_read_row(png_, &image.rgba[row * image.width * 4], nullptr);
        }
      }
    });
  }

 private:
  static void take_bytes(png_structp png, png_bytep bytes, std::size_t count) {
    auto& unread = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > unread.size()) png_error(png, "it is truncated");
    std::memcpy(bytes, unread.data(), count);
    unread.remove_prefix(count);
  }

  template <class Calls>
  void run(const Calls& calls) {
    if (png_succeeds(png_, calls)) return;
    // libpng has no error codes, and words this one in several ways.
    if (problem_.find("memory") != std::string::npos) throw std::bad_alloc();
    fail("broken PNG: {}", printable(problem_));
  }

  std::string_view unread_;
  std::string problem_;
  png_structp png_;
  png_infop info_;
};

ImageSize measure(std::string_view bytes) {
  PngReader reader(bytes);
  const ImageSize size = reader.read_header();
  if (reader.lacks_data()) {
    fail("broken PNG: it is truncated, as {} bytes cannot hold {}x{} pixels", bytes.size(), size.width, size.height);
  }
  return size;
}

void decode(std::string_view bytes, Image& image) {
  PngReader reader(bytes);
  reader.read_header();
  reader.read_pixels(image);
}

}  // namespace

ImageCodec png_codec() { return {measure, decode}; }

}  // namespace farol::io
