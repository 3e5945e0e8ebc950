#include "io/gltf/data/container.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "io/failure.hpp"

namespace farol::io::gltf {
namespace {

using namespace std::string_view_literals;

static_assert(std::endian::native == std::endian::little,
              "glTF's little-endian numbers are read without swapping bytes");

constexpr std::size_t header_bytes = 12;
constexpr std::size_t chunk_header_bytes = 8;

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

/// The chunks of a .glb file.
std::string_view body_of(std::string_view file) {
  if (file.size() < header_bytes) fail("is truncated: it has {} of its header's {} bytes", file.size(), header_bytes);
  if (const std::uint32_t version = word_at(file, 4); version != 2) {
    fail("is glTF {}.0, and only 2.0 is read; export it again", version);
  }
  const std::uint32_t length = word_at(file, 8);
  if (length > file.size()) fail("is truncated: it has {} of its {} bytes", file.size(), length);
  if (length < header_bytes) fail("length {} is less than its header's {} bytes", length, header_bytes);
  return file.substr(header_bytes, length - header_bytes);
}

/// Takes the next chunk off `body` if it is of `type`.
std::optional<std::string_view> take_chunk(std::string_view& body, std::string_view type) {
  if (body.size() < chunk_header_bytes || !body.substr(4).starts_with(type)) return std::nullopt;
  const std::uint32_t length = word_at(body, 0);
  body.remove_prefix(chunk_header_bytes);
  if (length > body.size()) fail("is truncated: a chunk has {} of its {} bytes", body.size(), length);
  const std::string_view chunk = body.substr(0, length);
  body.remove_prefix(length);
  return chunk;
}

}  // namespace

Container split_container(std::string& file) {
  Container parts;
  std::string_view json = file;
  if (file.starts_with("glTF")) {
    std::string_view body = body_of(file);
    json = take_chunk(body, "JSON").value_or("");
    if (json.empty()) fail("has no JSON chunk");
    parts.binary = take_chunk(body, "BIN\0"sv);
  }

  if (json.starts_with("\xFF\xFE") || json.starts_with("\xFE\xFF")) fail("is UTF-16 text; save it as UTF-8");
  if (constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF"; json.starts_with(byte_order_mark)) {
    json.remove_prefix(byte_order_mark.size());
  }
  const std::size_t first = json.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) fail("is empty");
  if (json[first] != '{') fail("is not glTF: it starts with {}", in_quotes(json.substr(first, 16)));

  parts.json = file.data() + (json.data() - file.data());
  parts.json[json.size()] = '\0';
  return parts;
}

}  // namespace farol::io::gltf
