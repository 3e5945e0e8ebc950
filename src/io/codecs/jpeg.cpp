// This uses libjpeg's own interface, because TurboJPEG reports only the first warning of an image, and a harmless one
// would hide the damage behind it.

#include <array>
#include <csetjmp>
#include <cstdio>
#include <new>

// These need <cstdio> first, and come in this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "io/codecs.hpp"
#include "io/failure.hpp"

namespace farol::io {
namespace {

/// Encoders write about ten. Each costs a pass over the image, however few bytes it has.
constexpr int max_progressive_scans = 100;

/// Oddities of some cameras and encoders, which leave the pixels whole. Every other warning means that some are lost.
bool is_harmless(int warning) {
  return warning == JWRN_EXTRANEOUS_DATA || warning == JWRN_JFIF_MAJOR || warning == JWRN_NOT_SEQUENTIAL ||
         warning == JWRN_ADOBE_XFORM;
}

/// As browsers do it: without a colour profile, and with the inks stored inverted, as Adobe's programs write them.
void convert_cmyk_to_rgba(Image& image) {
  for (std::size_t first = 0; first < image.rgba.size(); first += 4) {
    std::uint8_t* pixel = &image.rgba[first];
    for (int ink = 0; ink < 3; ++ink) pixel[ink] = static_cast<std::uint8_t>(pixel[ink] * pixel[3] / 255);
    pixel[3] = 255;
  }
}

class JpegReader {
 public:
  JpegReader() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = abandon;
    errors_.emit_message = [](j_common_ptr jpeg, int level) {
      if (level < 0 && !is_harmless(jpeg->err->msg_code)) abandon(jpeg);
    };
    progress_.progress_monitor = [](j_common_ptr jpeg) {
      if (reader_of(jpeg).has_too_many_scans()) abandon(jpeg);
    };
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  ImageSize read_header(std::string_view bytes) {
    run([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_.progress = &progress_;
      jpeg_mem_src(&jpeg_, unsigned_bytes(bytes), bytes.size());
      jpeg_read_header(&jpeg_, TRUE);
    });
    return {jpeg_.image_width, jpeg_.image_height};
  }

  void read_pixels(Image& image) {
    const bool cmyk = jpeg_.jpeg_color_space == JCS_CMYK || jpeg_.jpeg_color_space == JCS_YCCK;
    jpeg_.out_color_space = cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    run([&] {
      jpeg_start_decompress(&jpeg_);
      while (jpeg_.output_scanline < jpeg_.output_height) {
        JSAMPROW row = &image.rgba[std::size_t{4} * image.width * jpeg_.output_scanline];
        jpeg_read_scanlines(&jpeg_, &row, 1);
      }
      jpeg_finish_decompress(&jpeg_);
    });
    if (cmyk) convert_cmyk_to_rgba(image);
  }

 private:
  static JpegReader& reader_of(j_common_ptr jpeg) { return *static_cast<JpegReader*>(jpeg->client_data); }
  [[noreturn]] static void abandon(j_common_ptr jpeg) { std::longjmp(reader_of(jpeg).on_error_, 1); }

  [[nodiscard]] bool has_too_many_scans() const { return jpeg_.input_scan_number > max_progressive_scans; }

  /// An error leaves `calls` by longjmp, so they must hold nothing that has a destructor.
  template <class Calls>
  void run(const Calls& calls) {
    if (setjmp(on_error_) != 0) throw_error();
    calls();
  }

  [[noreturn]] void throw_error() {
    if (has_too_many_scans()) fail("the progressive JPEG's scans are past the limit of {}", max_progressive_scans);
    if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), message.data());
    fail("broken JPEG: {}", message.data());
  }

  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf on_error_{};
};

ImageSize measure(std::string_view bytes) { return JpegReader().read_header(bytes); }

void decode(std::string_view bytes, Image& image) {
  JpegReader reader;
  reader.read_header(bytes);
  reader.read_pixels(image);
}

}  // namespace

ImageCodec jpeg_codec() { return {measure, decode}; }

}  // namespace farol::io
