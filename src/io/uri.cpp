#include "io/uri.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>

#include "io/read_file.hpp"

namespace farol::io {
namespace {

namespace fs = std::filesystem;

/// A percent sign that starts no escape stands for itself, as in a name that an exporter did not encode.
std::string decode_percents(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (text[i] == '%' && i + 2 < text.size()) {
      const char* digits = &text[i + 1];
      if (unsigned char escaped = 0; std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
        byte = escaped;
        i += 2;
      }
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

constexpr std::uint8_t not_a_digit = 0xFF;
constexpr auto base64_digits = [] {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::uint8_t, 256> digits{};
  digits.fill(not_a_digit);
  std::uint8_t value = 0;
  for (const char letter : alphabet) digits[static_cast<unsigned char>(letter)] = value++;
  return digits;
}();

std::string decode_base64(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  unsigned bit_count = 0;
  for (const char& letter : text) {
    const std::uint8_t digit = base64_digits[static_cast<unsigned char>(letter)];
    if (digit == not_a_digit) {
      if (std::string_view("= \r\n").find(letter) != std::string_view::npos) continue;
      fail("data URI has {} at place {}, which is not base64", in_quotes({&letter, 1}), &letter - text.data());
    }
    bits = bits << 6 | digit;
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes += static_cast<char>(bits >> bit_count);
  }
  return bytes;
}

std::string decode_data_uri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) fail("data URI has no comma before its data");
  const std::string_view data = uri.substr(comma + 1);
  if (!uri.substr(0, comma).ends_with(";base64")) return decode_percents(data);
  return data.find('%') == std::string_view::npos ? decode_base64(data) : decode_base64(decode_percents(data));
}

bool lies_inside(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace

UriReader::UriReader(const fs::path& referrer, const std::vector<fs::path>& roots) {
  std::error_code error;
  folder_ = real_path(referrer.parent_path() / ".", error);
  if (error) fail("its folder cannot be read: {}", error.message());
  roots_.push_back(folder_);
  for (const fs::path& root : roots) {
    if (root.empty()) continue;
    // An unreadable root is skipped, since no file in it could be read anyway.
    if (fs::path real = real_path(root, error); !error) roots_.push_back(std::move(real));
  }
}

std::string UriReader::read(std::string_view uri, Budget& budget) const {
  if (uri.starts_with("data:")) return decode_data_uri(uri);
  return within([&] { return in_quotes(uri); }, [&] { return read_file(locate(uri), budget); });
}

fs::path UriReader::locate(std::string_view uri) const {
  std::string name = decode_percents(uri);
  std::ranges::replace(name, '\\', '/');
  if (name.starts_with("//") || uri.find(':') < uri.find_first_of("/\\")) {
    fail("only paths and data URIs are followed, not addresses or drives; put the file beside the scene");
  }
  if (name.find('\0') != std::string::npos) fail("a file's name cannot hold a zero byte");

  // Remove `..` first. After a missing folder it would survive link resolution, and could hide an unchecked link.
  std::error_code error;
  fs::path path = real_path((folder_ / std::u8string(name.begin(), name.end())).lexically_normal(), error);
  if (error) fail("cannot be read: {}", error.message());
  if (std::ranges::none_of(roots_, [&](const fs::path& root) { return lies_inside(path, root); })) {
    fail("leads to {}, outside the scene's folder; allow its folder with --root", in_quotes(path.string()));
  }
  return path;
}

}  // namespace farol::io
