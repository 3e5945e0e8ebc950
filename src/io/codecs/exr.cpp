#include <ImfChannelList.h>
#include <ImfContextInit.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStdIO.h>

#include <IexBaseExc.h>
#include <array>
#include <cstddef>
#include <string>

#include "io/codecs.hpp"
#include "io/limits.hpp"

namespace farol::io {
namespace {

/// The library would print its messages.
void keep_quiet(exr_const_context_t /*context*/, exr_result_t /*code*/, const char* /*message*/) {}

HdrImage read_pixels(Imf::InputFile& file, Budget& budget) {
  const Imf::ChannelList& channels = file.header().channels();
  const bool grey = !channels.findChannel("R");
  if (grey && (!channels.findChannel("Y") || channels.findChannel("RY"))) {
    fail("the OpenEXR image has no R, G and B channels; save it as one RGB layer");
  }
  const Imath::Box2i window = file.header().dataWindow();
  const auto width = static_cast<std::uint64_t>(std::int64_t{window.max.x} - window.min.x + 1);
  const auto height = static_cast<std::uint64_t>(std::int64_t{window.max.y} - window.min.y + 1);
  require_image_size(width, height, max_hdr_pixels);
  budget.spend(4 * sizeof(float) * width * height);
  if (!file.isComplete()) fail("broken OpenEXR: it is truncated");

  HdrImage image{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
                 std::vector<float>(width * height * 4)};
  const std::array names{grey ? "Y" : "R", "G", "B", "A"};
  Imf::FrameBuffer pixels;
  for (std::size_t channel = 0; channel < names.size(); ++channel) {
    const double missing = channel == 3 ? 1 : 0;
    pixels.insert(names[channel],
                  Imf::Slice::Make(Imf::FLOAT, &image.rgba[channel], window, 4 * sizeof(float), 0, 1, 1, missing));
  }
  file.setFrameBuffer(pixels);
  file.readPixels(window.min.y, window.max.y);

  for (std::size_t first = 0; grey && first < image.rgba.size(); first += 4) {
    image.rgba[first + 1] = image.rgba[first + 2] = image.rgba[first];
  }
  return image;
}

}  // namespace

HdrImage decode_exr(std::string_view bytes, Budget& budget) {
  Imf::StdISStream stream;
  stream.str(std::string(bytes));
  try {
    constexpr int max_side = max_image_side;
    constexpr int max_tile_side = 4096;
    Imf::InputFile file("the image", Imf::ContextInitializer()
                                         .setInputStream(&stream)
                                         .setErrorHandler(keep_quiet)
                                         .setMaxImageSize(max_side, max_side)
                                         .setMaxTileSize(max_tile_side, max_tile_side));
    return read_pixels(file, budget);
  } catch (const Iex::BaseExc& failure) {
    fail("broken OpenEXR: {}", printable(failure.what()));
  }
}

}  // namespace farol::io
