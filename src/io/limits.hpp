#pragma once
// The limits on a file's contents. Each is checked before its memory is allocated, and is listed in docs/files.md.

#include <atomic>
#include <cstdint>

#include "farol/io.hpp"
#include "io/failure.hpp"

namespace farol::io {

/// The most that the lengths in a .glb file can express.
inline constexpr std::uint64_t max_file_bytes = 0xFFFF'FFFF;
/// glTF itself nests under ten deep; the rest is for `extras`.
inline constexpr std::uint64_t max_json_depth = 256;
/// Keys included. Room for two million lights that each have their own node and definition.
inline constexpr std::uint64_t max_json_values = 1U << 27;
/// Room for the most lights and objects that a scene holds, each under a parent of its own.
inline constexpr std::uint64_t max_nodes = 1U << 23;
inline constexpr std::uint64_t max_accessor_count = 1U << 28;
/// This is lower because such an accessor takes no room in its file, so a tiny file could claim gigabytes.
inline constexpr std::uint64_t max_accessor_count_without_view = 1U << 24;
/// Room for a translation, a rotation and a scale on every node.
inline constexpr std::uint64_t max_animated_values = 1U << 27;
inline constexpr std::uint64_t max_image_side = 1U << 16;
inline constexpr std::uint64_t max_image_pixels = 1U << 28;
/// A panorama of 16384 x 8192, which takes 2 GiB as floats.
inline constexpr std::uint64_t max_hdr_pixels = 1U << 27;

inline void require_image_size(std::uint64_t width, std::uint64_t height, std::uint64_t max_pixels) {
  if (width == 0 || height == 0) fail("size {}x{} has no pixels", width, height);
  require_at_most("width", width, max_image_side);
  require_at_most("height", height, max_image_side);
  require_at_most("pixel count", width * height, max_pixels);
}

/// Sums what one load reads and decodes, so that a small file cannot expand without limit. Thread-safe.
class Budget {
 public:
  explicit Budget(std::uint64_t max_bytes = LoadOptions{}.max_bytes) : max_bytes_(max_bytes) {}

  void spend(std::uint64_t bytes) { require_at_most("the decoded size in bytes", spent_ += bytes, max_bytes_); }

 private:
  std::uint64_t max_bytes_;
  std::atomic<std::uint64_t> spent_ = 0;
};

}  // namespace farol::io
