#include "render/shader_source.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <format>
#include <optional>
#include <set>
#include <vector>

namespace farol::render {
namespace {

struct Word {
  std::string_view text;
  bool at_module_scope;
};

bool is_word_character(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) != 0 || character == '_' || byte >= 0x80;
}

/// The names, keywords and numbers outside comments.
std::vector<Word> words_of(std::string_view wgsl) {
  std::vector<Word> words;
  int open_braces = 0;
  int open_comments = 0;
  while (!wgsl.empty()) {
    std::size_t length = 1;
    if (wgsl.starts_with("/*") || (open_comments > 0 && wgsl.starts_with("*/"))) {
      open_comments += wgsl[0] == '/' ? 1 : -1;
      length = 2;
    } else if (open_comments == 0 && wgsl.starts_with("//")) {
      length = std::min(wgsl.find('\n'), wgsl.size());
    } else if (open_comments == 0 && is_word_character(wgsl[0])) {
      length = static_cast<std::size_t>(std::ranges::find_if_not(wgsl, is_word_character) - wgsl.begin());
      words.push_back({wgsl.substr(0, length), open_braces == 0});
    } else if (open_comments == 0) {
      open_braces += static_cast<int>(wgsl[0] == '{') - static_cast<int>(wgsl[0] == '}');
    }
    wgsl.remove_prefix(length);
  }
  return words;
}

std::set<std::string_view> declared_names(std::string_view wgsl) {
  constexpr auto keywords = std::to_array<std::string_view>({"alias", "const", "fn", "override", "struct", "var"});
  constexpr auto qualifiers = std::to_array<std::string_view>({"private", "read", "read_write", "storage", "uniform"});
  std::set<std::string_view> names;
  bool name_is_next = false;
  for (const Word& word : words_of(wgsl)) {
    if (!word.at_module_scope || std::ranges::count(qualifiers, word.text) > 0) continue;
    if (name_is_next) names.insert(word.text);
    name_is_next = std::ranges::count(keywords, word.text) > 0;
  }
  return names;
}

/// The line of the first ":LINE:COLUMN", which is how every WGSL compiler gives a place.
std::optional<std::size_t> first_line_in(std::string_view message) {
  const char* const end = message.data() + message.size();
  for (std::size_t colon = message.find(':'); colon != std::string_view::npos; colon = message.find(':', colon + 1)) {
    std::size_t line = 0;
    const auto [next, error] = std::from_chars(message.data() + colon + 1, end, line);
    if (error == std::errc() && next != end && *next == ':') return line;
  }
  return {};
}

/// wgpu gives a type error the place of its function, and then underlines the expression in a numbered listing.
std::optional<std::size_t> underlined_line_in(std::string_view message) {
  std::optional<std::size_t> numbered;
  while (!message.empty()) {
    std::string_view row = message.substr(0, message.find('\n'));
    message.remove_prefix(std::min(row.size() + 1, message.size()));
    if (row.find("│") == std::string_view::npos) continue;
    row.remove_prefix(row.find_first_not_of(' '));
    if (std::size_t line = 0; std::from_chars(row.data(), row.data() + row.size(), line).ec == std::errc()) {
      numbered = line;
    } else if (row.find(" ^") != std::string_view::npos) {
      return numbered;
    }
  }
  return {};
}

/// Leaves out the call that failed, which is the renderer's own, and what wgpu says twice.
std::string_view gist_of(std::string_view message) {
  if (const std::size_t call = message.find("In wgpu"); call != std::string_view::npos) {
    message.remove_prefix(std::min(message.find_first_not_of(" \n", message.find('\n', call)), message.size()));
  }
  message = message.substr(0, message.find("\n\n\n"));
  return message.substr(0, message.find_last_not_of(" \n") + 1);
}

}  // namespace

bool declares(std::string_view wgsl, std::string_view name) { return declared_names(wgsl).contains(name); }

std::string join_with_renderer(std::string_view own, std::string_view renderer) {
  const std::set<std::string_view> own_names = declared_names(own);
  const std::set<std::string_view> taken = own.empty() ? own_names : declared_names(renderer);
  std::string module;
  const char* copied = own.data();
  for (const Word& word : words_of(own)) {
    if (!own_names.contains(word.text) || !taken.contains(word.text)) continue;
    const char* const end = word.text.data() + word.text.size();
    module.append(copied, end).append("_own");
    copied = end;
  }
  module.append(copied, own.data() + own.size()).append("\n").append(renderer);

  if (!own_names.contains(surface_hook)) {
    module += std::format("fn {}(point: SurfacePoint, given: Surface) -> Surface {{ return given; }}\n", surface_hook);
  }
  if (!own_names.contains(response_hook)) {
    module += std::format(
        "fn {}(light: IncidentLight, point: SurfacePoint, surface: Surface) -> vec3f {{ return vec3f(); }}\n",
        response_hook);
  }
  if (own_names.contains("Uniforms")) module += "@group(2) @binding(11) var<uniform> uniforms: Uniforms;\n";
  return module;
}

Error locate_error(std::string_view own, std::string_view message) {
  const Error error{std::string(gist_of(message))};
  std::optional<std::size_t> line = underlined_line_in(message);
  if (!line) line = first_line_in(message);
  if (!line) return error.within("shader");
  if (*line <= static_cast<std::size_t>(std::ranges::count(own, '\n')) + 1) {
    return error.within(std::format("shader, line {}", *line));
  }
  return error.within("shader, past its last line (look for an open bracket, or a hook with the wrong types)");
}

}  // namespace farol::render
