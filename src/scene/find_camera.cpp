#include <algorithm>
#include <charconv>
#include <cstddef>
#include <format>
#include <memory>

#include "farol/camera.hpp"

namespace farol {
namespace {

constexpr std::size_t max_listed_cameras = 12;

std::string list_of(std::span<const Camera> cameras) {
  std::string list = cameras.empty() ? "none" : "";
  for (std::size_t index = 0; index < std::min(cameras.size(), max_listed_cameras); ++index) {
    list += (index == 0 ? "" : ", ") + std::to_string(index);
    if (!cameras[index].name.empty()) list += " \"" + cameras[index].name + '"';
  }
  if (cameras.size() > max_listed_cameras) list += std::format(" and {} more", cameras.size() - max_listed_cameras);
  return list;
}

}  // namespace

Result<Camera> find_camera(std::span<const Camera> cameras, std::string_view index_or_name) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(index_or_name.data(), index_or_name.data() + index_or_name.size(), index);
  if (error == std::errc() && end == std::to_address(index_or_name.end()) && index < cameras.size())
    return cameras[index];

  for (const auto name : {&Camera::name, &Camera::node_name}) {
    const auto found = std::ranges::find(cameras, index_or_name, name);
    if (found != cameras.end() && !index_or_name.empty()) return *found;
  }
  return Error{std::format("there is no camera \"{}\"; the scene has {}", index_or_name, list_of(cameras))};
}

}  // namespace farol
