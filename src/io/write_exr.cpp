#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <array>
#include <cstddef>
#include <exception>

#include "farol/io.hpp"
#include "io/pixels.hpp"

namespace farol {
namespace {

std::string encode(const HdrImage& image) {
  Imf::Header header(static_cast<int>(image.width), static_cast<int>(image.height));
  header.compression() = Imf::ZIP_COMPRESSION;
  header.zipCompressionLevel() = 1;  // The low bits of floats are noise, which higher levels cannot compress.

  constexpr std::array names{"R", "G", "B", "A"};
  const std::size_t channel_count = io::all_opaque(image.rgba, 1.0F) ? 3 : 4;
  Imf::FrameBuffer pixels;
  for (std::size_t channel = 0; channel < channel_count; ++channel) {
    header.channels().insert(names[channel], Imf::Channel(Imf::FLOAT));
    pixels.insert(names[channel],
                  Imf::Slice::Make(Imf::FLOAT, &image.rgba[channel], header.dataWindow(), 4 * sizeof(float)));
  }

  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);  // Its destructor writes the scanline offset table.
    file.setFrameBuffer(pixels);
    file.writePixels(static_cast<int>(image.height));
  }
  return stream.str();
}

}  // namespace

Status write_exr(const std::filesystem::path& path, const HdrImage& image) {
  if (Status valid = check(image); !valid) return valid.error().within(path.string());
  try {
    return write_file(path, encode(image));
  } catch (const std::exception& failure) {
    return Error{failure.what()}.within(path.string());
  }
}

}  // namespace farol
