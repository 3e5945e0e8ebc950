#include <png.h>
#include <turbojpeg.h>
#include <webp/encode.h>
#include <zlib.h>

#include <optional>
#include <random>

#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

using Bytes = std::vector<std::uint8_t>;
using testing::HasSubstr;

constexpr int side = 9;

struct PngFormat {
  int color_type = PNG_COLOR_TYPE_RGB;
  int depth = 8;
  int interlace = PNG_INTERLACE_NONE;
};

/// A square whose every pixel has these samples, with a gamma that would change them if it were applied.
std::string encode_png(PngFormat format, const Bytes& pixel) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(
      png, &bytes,
      [](png_structp writer, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + size);
      },
      [](png_structp) {});
  png_set_IHDR(png, info, side, side, format.depth, format.color_type, format.interlace, 0, 0);
  png_set_gAMA(png, info, 1.0);
  if (format.color_type == PNG_COLOR_TYPE_PALETTE) {
    const std::vector<png_color> palette{{0, 0, 0}, {10, 20, 30}};
    png_set_PLTE(png, info, palette.data(), 2);
    png_set_tRNS(png, info, Bytes{255, 40}.data(), 2, nullptr);
  }
  Bytes row;
  for (int x = 0; x < side; ++x) row.insert(row.end(), pixel.begin(), pixel.end());
  std::vector<png_bytep> rows(side, row.data());
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

/// The same file with another size in its header, and `padding` more bytes at its end.
std::string with_claimed_size(std::string png, std::uint32_t width, std::uint32_t height, std::size_t padding) {
  auto* bytes = reinterpret_cast<png_bytep>(png.data());
  png_save_uint_32(bytes + 16, width);
  png_save_uint_32(bytes + 20, height);
  png_save_uint_32(bytes + 29, crc32(0, bytes + 12, 17));
  return png.append(padding, '\0');
}

/// With a `cmyk_colorspace`, the image's four channels are inks.
std::string encode_jpeg(const Image& image, int subsampling, bool progressive,
                        std::optional<int> cmyk_colorspace = {}) {
  tjhandle compressor = tj3Init(TJINIT_COMPRESS);
  tj3Set(compressor, TJPARAM_QUALITY, 100);
  tj3Set(compressor, TJPARAM_SUBSAMP, subsampling);
  tj3Set(compressor, TJPARAM_PROGRESSIVE, progressive);
  if (cmyk_colorspace) tj3Set(compressor, TJPARAM_COLORSPACE, *cmyk_colorspace);
  unsigned char* data = nullptr;
  std::size_t size = 0;
  tj3Compress8(compressor, image.rgba.data(), image.width, 0, image.height, cmyk_colorspace ? TJPF_CMYK : TJPF_RGBA,
               &data, &size);
  std::string bytes(data, data + size);
  tj3Free(data);
  tj3Destroy(compressor);
  return bytes;
}

std::string encode_webp(const Image& image) {
  std::uint8_t* data = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(image.rgba.data(), image.width, image.height, image.width * 4, &data);
  std::string bytes(data, data + size);
  WebPFree(data);
  return bytes;
}

/// Grey noise, nowhere fully transparent.
Image noise() {
  Image image{.width = 37, .height = 21};
  std::mt19937 random(1);
  for (std::uint32_t i = 0; i < image.width * image.height; ++i) {
    image.rgba.insert(image.rgba.end(), 3, random() % 256);
    image.rgba.push_back(1 + random() % 255);
  }
  return image;
}

std::string image_error(std::string_view bytes) { return with_image(R"("bufferView":1)").view(bytes).error(); }

TEST(Images, EveryKindOfPngGivesItsStoredValues) {
  struct Case {
    PngFormat format;
    Bytes stored;
    Bytes rgba;
  };
  const std::vector<Case> cases{
      {{PNG_COLOR_TYPE_GRAY, 1}, {1}, {255, 255, 255, 255}},
      {{PNG_COLOR_TYPE_GRAY, 2}, {1}, {85, 85, 85, 255}},
      {{PNG_COLOR_TYPE_GRAY, 4}, {1}, {17, 17, 17, 255}},
      {{PNG_COLOR_TYPE_GRAY, 16}, {9, 9}, {9, 9, 9, 255}},
      {{PNG_COLOR_TYPE_GRAY_ALPHA, 8}, {9, 7}, {9, 9, 9, 7}},
      {{PNG_COLOR_TYPE_PALETTE, 1}, {1}, {10, 20, 30, 40}},
      {{PNG_COLOR_TYPE_PALETTE, 8}, {1}, {10, 20, 30, 40}},
      {{PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_ADAM7}, {50, 100, 150}, {50, 100, 150, 255}},
      {{PNG_COLOR_TYPE_RGBA, 16}, {1, 1, 2, 2, 3, 3, 0, 255}, {1, 2, 3, 1}},
  };
  for (const auto& [format, stored, rgba] : cases) {
    Bytes expected;
    for (int i = 0; i < side * side; ++i) expected.insert(expected.end(), rgba.begin(), rgba.end());
    EXPECT_EQ(decoded_image(encode_png(format, stored)).rgba, expected) << format.color_type << ", " << format.depth;
  }
}

TEST(Images, JpegComesBackWithinItsLoss) {
  const Image original = noise();
  for (const std::string& jpeg : {encode_jpeg(original, TJSAMP_420, false), encode_jpeg(original, TJSAMP_GRAY, true)}) {
    const Image image = decoded_image(jpeg);
    ASSERT_EQ(glm::uvec2(image.width, image.height), glm::uvec2(37, 21));
    for (std::size_t i = 0; i < image.rgba.size(); ++i)
      ASSERT_NEAR(image.rgba[i], i % 4 == 3 ? 255 : original.rgba[i], 2);
  }
}

TEST(Images, JpegMayHaveStrayBytesBetweenItsSegments) {
  const std::string clean = encode_jpeg(noise(), TJSAMP_444, false);
  EXPECT_EQ(decoded_image(std::string(clean).insert(clean.find("\xFF\xDB"), "ab")).rgba, decoded_image(clean).rgba);
}

TEST(Images, JpegDamageIsFoundBehindAHarmlessWarning) {
  for (const bool progressive : {false, true}) {
    std::string jpeg = encode_jpeg(noise(), TJSAMP_444, progressive);
    jpeg.insert(jpeg.find("\xFF\xDB"), "ab");
    const std::string cut = jpeg.substr(0, jpeg.size() - 30);
    EXPECT_THAT(image_error(cut), HasSubstr("broken JPEG: Premature end of JPEG file"));
    EXPECT_THAT(image_error(cut + "\xFF\xD9"), HasSubstr("broken JPEG: Corrupt JPEG data: premature end"));
  }
}

TEST(Images, CmykJpegIsConvertedAsInABrowser) {
  Image inks{.width = 8, .height = 8};
  for (int i = 0; i < 64; ++i) inks.rgba.insert(inks.rgba.end(), {255, 100, 0, 153});
  for (const int colorspace : {TJCS_CMYK, TJCS_YCCK}) {
    const Bytes rgba = decoded_image(encode_jpeg(inks, TJSAMP_444, false, colorspace)).rgba;
    EXPECT_TRUE(is_near(glm::vec4(rgba[0], rgba[1], rgba[2], rgba[3]), {153, 60, 0, 255}, 1)) << colorspace;
  }
}

TEST(Images, ProgressiveJpegHasALimitOnItsScans) {
  std::string jpeg = encode_jpeg(noise(), TJSAMP_GRAY, true);
  const std::size_t first = jpeg.find("\xFF\xDA");
  jpeg[first + 9] = 0;  // A scan that leaves no bits for refinement can be repeated without a warning.
  const std::string scan = jpeg.substr(first, jpeg.find("\xFF\xC4", first) - first);
  const auto with_scans = [&](int count) {
    std::string file = jpeg.substr(0, first);
    for (int i = 0; i < count; ++i) file += scan;
    return file + "\xFF\xD9";
  };
  EXPECT_EQ(image_error(with_scans(100)), "");
  EXPECT_EQ(image_error(with_scans(101)), "image 0: the progressive JPEG's scans are past the limit of 100");
}

TEST(Images, LosslessWebpComesBackExactly) { EXPECT_EQ(decoded_image(encode_webp(noise())).rgba, noise().rgba); }

TEST(Images, TruncatedOnesAreRefused) {
  const std::vector<std::pair<std::string, std::string>> files{{encode_png({}, {1, 2, 3}), "broken PNG"},
                                                               {encode_jpeg(noise(), TJSAMP_420, false), "broken JPEG"},
                                                               {encode_webp(noise()), "broken WebP"}};
  for (const auto& [bytes, message] : files) {
    for (const std::size_t length : {std::size_t{10}, bytes.size() / 2, bytes.size() - 25}) {
      EXPECT_THAT(image_error(bytes.substr(0, length)), HasSubstr("image 0: " + message)) << length;
    }
  }
}

TEST(Images, OtherFormatsAreRefusedByContent) {
  EXPECT_THAT(image_error("\xABKTX 20"), HasSubstr("image 0: is KTX2"));
  EXPECT_EQ(image_error("GIF89a"), R"(image 0: is not PNG, JPEG or WebP: it starts with "GIF89a")");
}

TEST(Images, ClaimedSizeIsCheckedBeforeItIsAllocated) {
  const std::string png = encode_png({PNG_COLOR_TYPE_GRAY, 1}, {1});
  EXPECT_EQ(image_error(with_claimed_size(png, 65537, 1, 0)), "image 0: width 65537 is past the limit of 65536");
  EXPECT_EQ(image_error(with_claimed_size(png, 16384, 16385, 40000)),
            "image 0: pixel count 268451840 is past the limit of 268435456");
  EXPECT_THAT(image_error(with_claimed_size(png, 16384, 16384, 0)), HasSubstr("cannot hold 16384x16384 pixels"));

  GltfBuilder many = with_triangle().view(with_claimed_size(png, 16384, 16384, 40000));
  for (int i = 0; i < 16; ++i) {
    const std::string index = std::to_string(i);
    many.add("images", R"("bufferView":1)")
        .add("textures", R"("source":)" + index)
        .add("materials", R"("emissiveTexture":{"index":)" + index + "}")
        .show(R"("attributes":{"POSITION":0},"material":)" + index);
  }
  EXPECT_THAT(many.error(), HasSubstr("is past the limit of 17179869184"));
}

}  // namespace
}  // namespace farol::test
