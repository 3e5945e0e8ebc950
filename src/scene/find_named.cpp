#include "scene/find_named.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <memory>

#include "farol/camera.hpp"

namespace farol {

Result<std::uint32_t> find_named(std::string_view noun, std::size_t count,
                                 const std::function<std::string(std::size_t)>& name_of,
                                 std::string_view index_or_name) {
  std::uint32_t index = 0;
  const auto [end, error] = std::from_chars(index_or_name.data(), index_or_name.data() + index_or_name.size(), index);
  if (error == std::errc() && end == std::to_address(index_or_name.end()) && index < count) return index;
  for (index = 0; index < count && !index_or_name.empty(); ++index) {
    if (name_of(index) == index_or_name) return index;
  }

  constexpr std::size_t max_listed = 12;
  std::string list = count == 0 ? "none" : std::format("{} {}{}: ", count, noun, count == 1 ? "" : "s");
  for (index = 0; index < std::min(count, max_listed); ++index) {
    list += (index == 0 ? "" : ", ") + std::to_string(index);
    if (const std::string name = name_of(index); !name.empty()) list += " \"" + name + '"';
  }
  if (count > max_listed) list += std::format(" and {} more", count - max_listed);
  return Error{std::format("there is no {} \"{}\"; the {} has {}", noun, index_or_name,
                           noun == "scene" ? "file" : "scene", list)};
}

Result<Camera> find_camera(std::span<const Camera> cameras, std::string_view index_or_name) {
  const Result<std::uint32_t> index =
      find_named("camera", cameras.size(), [&](std::size_t i) { return cameras[i].name; }, index_or_name);
  if (index) return cameras[*index];
  const auto found = std::ranges::find(cameras, index_or_name, &Camera::node_name);
  if (found != cameras.end() && !index_or_name.empty()) return *found;
  return index.error();
}

}  // namespace farol
