#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "farol/collection.hpp"

namespace farol {

/// Eight-bit RGBA pixels with straight alpha, top row first. Whether they are sRGB depends on their use.
struct Image {
  static constexpr std::string_view noun = "image";
  static constexpr std::uint32_t max_count = 1U << 16;

  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::uint8_t> rgba;
};

/// Linear RGBA pixels with premultiplied alpha, top row first.
struct HdrImage {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<float> rgba;
};

using ImageHandle = Handle<Image>;

/// Refuses an empty image, and pixels that do not match the size.
Status check(const Image& image);
Status check(const HdrImage& image);

}  // namespace farol
