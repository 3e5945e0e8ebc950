#pragma once

#include <ImfMultiPartInputFile.h>

#include <array>
#include <string>

namespace farol::io::exr {

/// The channels of one picture in a file that may hold many, such as the passes of a render.
struct Layer {
  int part = 0;
  std::array<std::string, 4> channels;  ///< The names for red, green, blue and alpha. The file may lack all but red.
  bool grey = false;                    ///< Whether the first channel is luminance, which stands for all three colours.
};

/// The layer that holds the finished picture. Fails, and lists the layers, if that is not clear from their names.
Layer choose_layer(const Imf::MultiPartInputFile& file);

}  // namespace farol::io::exr
