// 1. Choose the part and the layer that hold the picture.
// 2. Read the data window, and place it in the display window.
// 3. Convert the colours to Rec. 709, and a cube map to an equirectangular image.

#include <ImfContextInit.h>
#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfStandardAttributes.h>

#include <IexBaseExc.h>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "io/codecs.hpp"
#include "io/codecs/exr/cube_map.hpp"
#include "io/codecs/exr/layers.hpp"
#include "io/codecs/exr/primaries.hpp"
#include "io/limits.hpp"

namespace farol::io {
namespace {

constexpr std::size_t pixel_bytes = 4 * sizeof(float);
/// The most scanlines that any of OpenEXR's codecs compresses together, so that no block is decompressed twice.
constexpr std::int64_t band_rows = 256;

/// Reads bytes in place. The library's own string stream would copy them.
class MemoryStream final : public Imf::IStream {
 public:
  explicit MemoryStream(std::string_view bytes) : Imf::IStream("the image"), bytes_(bytes) {}

  bool read(char* into, int count) override {
    if (read(into, count, position_) != count) throw Iex::InputExc("it is truncated");
    position_ += count;
    return position_ < bytes_.size();
  }
  std::int64_t read(void* into, std::uint64_t count, std::uint64_t offset) override {
    if (offset >= bytes_.size()) return 0;
    return static_cast<std::int64_t>(bytes_.copy(static_cast<char*>(into), count, offset));
  }
  [[nodiscard]] bool isStatelessRead() const override { return true; }
  std::int64_t size() override { return static_cast<std::int64_t>(bytes_.size()); }
  std::uint64_t tellg() override { return position_; }
  void seekg(std::uint64_t position) override { position_ = position; }

 private:
  std::string_view bytes_;
  std::uint64_t position_ = 0;
};

/// Without a handler, the library prints its messages.
void keep_quiet(exr_const_context_t /*context*/, exr_result_t /*code*/, const char* /*message*/) {}

ImageSize checked_size(const Imath::Box2i& window) {
  const auto width = static_cast<std::uint64_t>(std::int64_t{window.max.x} - window.min.x + 1);
  const auto height = static_cast<std::uint64_t>(std::int64_t{window.max.y} - window.min.y + 1);
  require_image_size(width, height, max_hdr_pixels);
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

/// Reads `rows` of the data window into `rgba`, whose pixels cover `covered`.
void read_rows(Imf::InputPart& part, const exr::Layer& layer, const Imath::Box2i& rows, std::span<float> rgba,
               const Imath::Box2i& covered) {
  Imf::FrameBuffer pixels;
  for (std::size_t channel = 0; channel < layer.channels.size(); ++channel) {
    const double missing = channel == 3 ? 1 : 0;
    pixels.insert(layer.channels[channel],
                  Imf::Slice::Make(Imf::FLOAT, &rgba[channel], covered, pixel_bytes, 0, 1, 1, missing));
  }
  part.setFrameBuffer(pixels);
  part.readPixels(rows.min.y, rows.max.y);
}

/// The library reads only whole rows of the data window. So where that overhangs the image, they pass through a band.
void read_cropped(Imf::InputPart& part, const exr::Layer& layer, const Imath::Box2i& window, HdrImage& image) {
  const Imath::Box2i data = part.header().dataWindow();
  const ImageSize data_size = checked_size(data);
  std::vector<float> band(std::size_t{4} * data_size.width * std::min<std::size_t>(band_rows, data_size.height));
  const std::int64_t left = std::max(data.min.x, window.min.x);
  const std::int64_t columns = std::min(data.max.x, window.max.x) - left + 1;
  for (std::int64_t top = data.min.y; top <= std::min(data.max.y, window.max.y); top += band_rows) {
    const auto bottom = static_cast<int>(std::min<std::int64_t>(top + band_rows - 1, data.max.y));
    const Imath::Box2i rows({data.min.x, static_cast<int>(top)}, {data.max.x, bottom});
    read_rows(part, layer, rows, band, rows);
    for (std::int64_t y = std::max(rows.min.y, window.min.y); y <= std::min(bottom, window.max.y); ++y) {
      std::copy_n(band.begin() + 4 * ((y - top) * data_size.width + left - data.min.x), 4 * columns,
                  image.rgba.begin() + 4 * ((y - window.min.y) * image.width + left - window.min.x));
    }
  }
}

/// The pixels inside `window`. Those for which the file has no data are transparent black.
HdrImage read_window(Imf::InputPart& part, const exr::Layer& layer, const Imath::Box2i& window, Budget& budget) {
  const Imath::Box2i data = part.header().dataWindow();
  const auto [width, height] = checked_size(window);
  if (!data.intersects(window)) fail("the OpenEXR image's data window lies wholly outside its display window");
  budget.spend(pixel_bytes * width * height);
  if (!part.isComplete()) fail("broken OpenEXR: it is truncated");

  HdrImage image{width, height, std::vector<float>(std::size_t{4} * width * height)};
  if (window.intersects(data.min) && window.intersects(data.max)) {
    read_rows(part, layer, data, image.rgba, window);
  } else {
    const ImageSize data_size = checked_size(data);
    budget.spend(pixel_bytes * data_size.width * std::min<std::size_t>(band_rows, data_size.height));
    read_cropped(part, layer, window, image);
  }
  for (std::size_t first = 0; layer.grey && first < image.rgba.size(); first += 4) {
    image.rgba[first + 1] = image.rgba[first + 2] = image.rgba[first];
  }
  return image;
}

/// A sun that overflowed half floats is infinite, and lossy compression rings below zero beside it.
void clamp_values(HdrImage& image, bool keep_negative) {
  constexpr float largest_half = 65504;
  for (float& value : image.rgba) {
    if (!(value > 0) && !(keep_negative && std::isfinite(value))) value = 0;
    if (std::isinf(value)) value = largest_half;
  }
}

HdrImage read_panorama(Imf::MultiPartInputFile& file, Budget& budget) {
  const exr::Layer layer = exr::choose_layer(file);
  Imf::InputPart part(file, layer.part);
  const Imf::Header& header = part.header();
  const std::optional<Imath::M44f> to_rec709 =
      layer.grey ? std::nullopt : exr::rec709_conversion(header, file.header(0));

  // OpenEXR lays out the faces of a cube map in the data window.
  const bool is_cube_map = Imf::hasEnvmap(header) && Imf::envmap(header) == Imf::ENVMAP_CUBE;
  if (is_cube_map) {
    const auto [width, height] = exr::equirectangular_size(checked_size(header.dataWindow()));
    budget.spend(pixel_bytes * width * height);
  }
  HdrImage image = read_window(part, layer, is_cube_map ? header.dataWindow() : header.displayWindow(), budget);
  if (to_rec709) {
    clamp_values(image, true);  // A negative value stands for a colour outside the file's gamut.
    exr::transform_colors(image, *to_rec709);
  }
  clamp_values(image, false);
  if (is_cube_map) return exr::equirectangular_from_cube_map(image);
  return image;
}

}  // namespace

HdrImage decode_exr(std::string_view bytes, Budget& budget) {
  MemoryStream stream(bytes);
  try {
    constexpr int max_side = max_image_side;
    constexpr int max_tile_side = 4096;
    Imf::MultiPartInputFile file("the image", Imf::ContextInitializer()
                                                  .setInputStream(&stream)
                                                  .setErrorHandler(keep_quiet)
                                                  .setMaxImageSize(max_side, max_side)
                                                  .setMaxTileSize(max_tile_side, max_tile_side));
    return read_panorama(file, budget);
  } catch (const Iex::BaseExc& failure) {
    fail("broken OpenEXR: {}", printable(failure.what()));
  }
}

}  // namespace farol::io
