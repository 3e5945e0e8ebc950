// The format is Greg Ward's, from "Real Pixels" in Graphics Gems II: lines of text up to an empty one, a line that
// gives the size, then scanlines of pixels whose three mantissas share an exponent.

#include "io/radiance.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "io/limits.hpp"

namespace farol::io {
namespace {

using Rgbe = std::array<std::uint8_t, 4>;

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  std::uint8_t byte() { return static_cast<std::uint8_t>(take(1).front()); }
  Rgbe pixel() { return {byte(), byte(), byte(), byte()}; }

  std::string_view line() {
    std::string_view text = take(rest_.find('\n'));
    take(1);
    if (text.ends_with('\r')) text.remove_suffix(1);
    return text;
  }

 private:
  std::string_view take(std::size_t count) {
    if (count > rest_.size()) fail("broken Radiance HDR: it is truncated");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::string_view rest_;
};

/// One half of the resolution line, such as `-Y 512`.
struct Axis {
  bool vertical = false;
  bool reversed = false;  ///< Runs leftwards or upwards.
  std::uint32_t count = 0;

  [[nodiscard]] std::size_t place(std::uint32_t step) const { return reversed ? count - 1 - step : step; }
};

/// The axis across the scanlines, then the one along them.
std::array<Axis, 2> read_axes(std::string_view line) {
  const auto refuse = [line] {
    fail("broken Radiance HDR: {} is no size such as \"-Y 512 +X 1024\"", in_quotes(line));
  };
  const auto skip_spaces = [](std::string_view text) {
    return text.substr(std::min(text.size(), text.find_first_not_of(' ')));
  };
  std::array<Axis, 2> axes;
  std::string_view rest = line;
  for (Axis& axis : axes) {
    const std::string_view name = rest.substr(0, 2);
    axis.vertical = name == "-Y" || name == "+Y";
    axis.reversed = name == "-X" || name == "+Y";
    if (!axis.vertical && !axis.reversed && name != "+X") refuse();
    rest = skip_spaces(rest.substr(2));
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), axis.count);
    if (error != std::errc{}) refuse();
    rest = skip_spaces(rest.substr(static_cast<std::size_t>(end - rest.data())));
  }
  if (axes[0].vertical == axes[1].vertical) refuse();
  return axes;
}

void require_run(std::uint64_t length, std::size_t room) {
  if (length == 0 || length > room) fail("broken Radiance HDR: a run of {} pixels where {} are left", length, room);
}

/// The newer run-length encoding, which stores each channel separately as runs and literal values.
void read_by_channel(Reader& reader, std::span<Rgbe> scanline) {
  for (std::size_t channel = 0; channel < 4; ++channel) {
    for (std::span<Rgbe> rest = scanline; !rest.empty();) {
      const std::uint8_t code = reader.byte();
      const bool repeats = code > 128;
      const std::size_t length = repeats ? code - 128 : code;
      require_run(length, rest.size());
      const std::uint8_t repeated = repeats ? reader.byte() : 0;
      for (Rgbe& pixel : rest.first(length)) pixel[channel] = repeats ? repeated : reader.byte();
      rest = rest.subspan(length);
    }
  }
}

/// Flat pixels, or the older run-length encoding, in which (1, 1, 1, n) repeats the last pixel n times. Consecutive
/// repeats are the digits of a larger count, in base 256.
void read_by_pixel(Reader& reader, Rgbe first, std::span<Rgbe> scanline) {
  scanline[0] = first;
  unsigned shift = 0;
  for (std::size_t done = 1; done < scanline.size();) {
    const Rgbe pixel = reader.pixel();
    if (pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1) {
      scanline[done++] = pixel;
      shift = 0;
      continue;
    }
    const std::uint64_t length = std::uint64_t{pixel[3]} << shift;
    if (length > 0) require_run(length, scanline.size() - done);
    std::ranges::fill(scanline.subspan(done, length), scanline[done - 1]);
    done += length;
    shift = std::min(shift + 8, 32U);
  }
}

void read_scanline(Reader& reader, std::span<Rgbe> scanline) {
  const Rgbe first = reader.pixel();
  const bool by_channel = scanline.size() >= 8 && first[0] == 2 && first[1] == 2 && first[2] < 128;
  if (!by_channel) return read_by_pixel(reader, first, scanline);
  const std::size_t length = first[2] * 256U + first[3];
  if (length != scanline.size()) fail("broken Radiance HDR: a scanline has {} pixels, not {}", length, scanline.size());
  read_by_channel(reader, scanline);
}

}  // namespace

HdrImage decode_radiance(std::string_view bytes, Budget& budget) {
  Reader reader(bytes);
  for (std::string_view line = reader.line(); !line.empty(); line = reader.line()) {
    if (line.starts_with("FORMAT=") && line.find("32-bit_rle_rgbe") == std::string_view::npos) {
      fail("{} is not supported; save it as RGBE", in_quotes(line));
    }
  }
  const auto [across, along] = read_axes(reader.line());
  const std::uint32_t width = across.vertical ? along.count : across.count;
  const std::uint32_t height = across.vertical ? across.count : along.count;
  require_image_size(width, height, max_hdr_pixels);
  budget.spend(4 * sizeof(float) * width * height);

  // A dry run first, so that a header without its pixels claims no memory.
  std::vector<Rgbe> pixels(along.count);
  Reader dry_run = reader;
  for (std::uint32_t scanline = 0; scanline < across.count; ++scanline) read_scanline(dry_run, pixels);

  std::array<float, 256> scales{};
  for (int exponent = 1; exponent < 256; ++exponent) scales[exponent] = std::ldexp(1.0F, exponent - 136);
  HdrImage image{width, height, std::vector<float>(std::size_t{4} * width * height, 1)};
  for (std::uint32_t scanline = 0; scanline < across.count; ++scanline) {
    read_scanline(reader, pixels);
    for (std::uint32_t step = 0; step < along.count; ++step) {
      const std::size_t place = across.vertical ? across.place(scanline) * width + along.place(step)
                                                : along.place(step) * width + across.place(scanline);
      for (std::size_t channel = 0; channel < 3; ++channel) {
        image.rgba[place * 4 + channel] = static_cast<float>(pixels[step][channel]) * scales[pixels[step][3]];
      }
    }
  }
  return image;
}

}  // namespace farol::io
