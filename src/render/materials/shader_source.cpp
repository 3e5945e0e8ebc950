#include "render/materials/shader_source.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <format>
#include <optional>
#include <set>
#include <vector>

namespace farol::render {
namespace {

constexpr std::string_view uniforms_type = "Uniforms";

/// Where a word stands, which says what it can mean.
enum class Role : std::uint8_t {
  declared,   ///< The name that a declaration at module scope introduces.
  reference,  ///< It may refer to such a name. Keywords and numbers count too.
  other,      ///< A member, a swizzle, or a word of an attribute or an address space. No declaration affects these.
};

struct Word {
  std::string_view text;
  Role role;
};

bool is_word_character(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) != 0 || character == '_' || byte >= 0x80;
}

/// Words, and the single characters between them, without comments and white space.
std::vector<std::string_view> tokens_of(std::string_view wgsl) {
  std::vector<std::string_view> tokens;
  int open_comments = 0;
  while (!wgsl.empty()) {
    std::size_t length = 1;
    if (wgsl.starts_with("/*") || (open_comments > 0 && wgsl.starts_with("*/"))) {
      open_comments += wgsl[0] == '/' ? 1 : -1;
      length = 2;
    } else if (open_comments == 0 && wgsl.starts_with("//")) {
      length = std::min(wgsl.find('\n'), wgsl.size());
    } else if (open_comments == 0 && std::isspace(static_cast<unsigned char>(wgsl[0])) == 0) {
      length = std::max<std::size_t>(std::ranges::find_if_not(wgsl, is_word_character) - wgsl.begin(), 1);
      tokens.push_back(wgsl.substr(0, length));
    }
    wgsl.remove_prefix(length);
  }
  return tokens;
}

std::vector<Word> words_of(std::string_view wgsl) {
  constexpr auto keywords = std::to_array<std::string_view>({"alias", "const", "fn", "override", "struct", "var"});
  const std::vector<std::string_view> tokens = tokens_of(wgsl);
  std::vector<Word> words;
  std::string_view declaration;  // The keyword of the last one at module scope.
  bool name_is_due = false;
  bool in_address_space = false;
  int open_braces = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    const std::string_view before = i > 0 ? tokens[i - 1] : "";
    open_braces += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    in_address_space = (in_address_space && token != ">") || (token == "<" && before == "var");
    if (!is_word_character(token[0])) continue;

    const bool is_member = declaration == "struct" && open_braces > 0 && i + 1 < tokens.size() && tokens[i + 1] == ":";
    if (is_member || in_address_space || before == "." || before == "@") {
      words.push_back({token, Role::other});
    } else {
      words.push_back({token, name_is_due ? Role::declared : Role::reference});
      name_is_due = open_braces == 0 && std::ranges::count(keywords, token) > 0;
      if (name_is_due) declaration = token;
    }
  }
  return words;
}

std::set<std::string_view> declared_names(std::string_view wgsl) {
  std::set<std::string_view> names;
  for (const Word& word : words_of(wgsl)) {
    if (word.role == Role::declared) names.insert(word.text);
  }
  return names;
}

/// The names of `own` that would clash with one of the renderer's, or hide a built-in that the renderer uses.
std::set<std::string_view> clashing_names(std::set<std::string_view> own_names, std::string_view renderer) {
  for (const std::string_view expected : {surface_hook, response_hook, uniforms_type}) own_names.erase(expected);
  std::set<std::string_view> clashing;
  if (own_names.empty()) return clashing;
  for (const std::string_view token : tokens_of(renderer)) {
    if (own_names.contains(token)) clashing.insert(token);
  }
  return clashing;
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
  std::string rest(renderer);
  if (!own_names.contains(surface_hook)) {
    rest += std::format("fn {}(point: SurfacePoint, given: Surface) -> Surface {{ return given; }}\n", surface_hook);
  }
  if (!own_names.contains(response_hook)) {
    rest += std::format(
        "fn {}(light: IncidentLight, point: SurfacePoint, surface: Surface) -> vec3f {{ return vec3f(); }}\n",
        response_hook);
  }
  if (!own_names.contains(uniforms_type)) rest += std::format("struct {} {{ unused: u32 }}\n", uniforms_type);

  const std::set<std::string_view> clashing = clashing_names(own_names, rest);
  std::string module;
  const char* copied = own.data();
  for (const Word& word : words_of(own)) {
    if (word.role == Role::other || !clashing.contains(word.text)) continue;
    const char* const end = word.text.data() + word.text.size();
    module.append(copied, end).append("_own");
    copied = end;
  }
  return module.append(copied, own.data() + own.size()).append("\n").append(rest);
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
