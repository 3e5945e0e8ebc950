#include "cli/scene_files.hpp"

#include <rapidjson/filereadstream.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace farol::cli {
namespace {

namespace fs = std::filesystem;

/// Collects the value of every member named "uri", so that the URIs of extensions are found too.
struct UriCollector : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, UriCollector> {
  std::vector<std::string> uris;
  bool after_uri_key = false;

  // NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method): RapidJSON's interface.
  bool Key(const char* text, rapidjson::SizeType length, bool) {
    after_uri_key = std::string_view(text, length) == "uri";
    return true;
  }
  bool String(const char* text, rapidjson::SizeType length, bool) {
    if (const std::string_view uri(text, length); after_uri_key && !uri.starts_with("data:")) uris.emplace_back(uri);
    return true;
  }
  // NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
};

/// Reads a URI as the loader does: escapes are decoded, and a backslash separates folders.
fs::path path_of_uri(std::string uri) {
  for (std::size_t at = uri.find('%'); at != std::string::npos && at + 2 < uri.size(); at = uri.find('%', at + 1)) {
    const char* digits = &uri[at + 1];
    if (unsigned char byte = 0; std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2)
      uri.replace(at, 3, 1, static_cast<char>(byte));
  }
  std::ranges::replace(uri, '\\', '/');
  return uri;
}

}  // namespace

std::vector<fs::path> files_referred_to_by(const fs::path& scene) {
  std::error_code ignored;
  // Opening a pipe would wait for its writer.
  if (!fs::is_regular_file(scene, ignored)) return {};
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(scene.c_str(), "rb"), std::fclose);
  if (!file) return {};
  std::vector<char> buffer(1 << 16);
  rapidjson::FileReadStream stream(file.get(), buffer.data(), buffer.size());
  // The JSON follows the 20 bytes of a .glb's headers, and a byte order mark if there is one.
  for (int left = stream.Peek() == 'g' ? 20 : 0; left > 0; --left) stream.Take();
  for (int left = stream.Peek() == '\xEF' ? 3 : 0; left > 0; --left) stream.Take();

  UriCollector collector;
  rapidjson::Reader()
      .Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNanAndInfFlag>(
          stream, collector);
  const fs::path folder = fs::canonical(scene.parent_path() / ".", ignored);
  std::vector<fs::path> files;
  files.reserve(collector.uris.size());
  for (std::string& uri : collector.uris) files.push_back((folder / path_of_uri(std::move(uri))).lexically_normal());
  return files;
}

}  // namespace farol::cli
