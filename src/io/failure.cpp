#include "io/failure.hpp"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <cstddef>

namespace farol::io {
namespace {

constexpr std::size_t max_printed_bytes = 256;

bool is_control(unsigned code_point) {
  const auto between = [code_point](unsigned first, unsigned last) {
    return code_point >= first && code_point <= last;
  };
  // The last two ranges break lines or reverse the direction of the text around them.
  return code_point < 0x20 || between(0x7F, 0x9F) || between(0x2028, 0x202E) || between(0x2066, 0x2069);
}

}  // namespace

void fail_with(std::string_view format, std::format_args arguments) { throw Failure(std::vformat(format, arguments)); }

void require_at_most(std::string_view name, std::uint64_t value, std::uint64_t limit) {
  if (value > limit) fail("{} {} is past the limit of {}", name, value, limit);
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty() && safe.size() < max_printed_bytes) {
    rapidjson::MemoryStream stream(text.data(), text.size());
    unsigned code_point = 0;
    const bool valid = rapidjson::UTF8<>::Decode(stream, &code_point);
    const std::size_t length = valid ? stream.Tell() : 1;
    safe += valid && !is_control(code_point) ? text.substr(0, length) : "?";
    text.remove_prefix(length);
  }
  return text.empty() ? safe : safe + "...";
}

std::string in_quotes(std::string_view text) { return '"' + printable(text) + '"'; }

}  // namespace farol::io
