#include "demos/demos.hpp"

#include <array>
#include <format>
#include <string>

#include "demos/atrium/atrium.hpp"
#include "demos/city/city.hpp"
#include "demos/corridor/corridor.hpp"

namespace farol::demos {
namespace {

constexpr std::array<std::string_view, 3> demo_names{"atrium", "corridor", "city"};
constexpr std::array makers{atrium::make, corridor::make, city::make};
static_assert(makers.size() == demo_names.size());

}  // namespace

Result<Demo> make(std::string_view name) {
  std::string known;
  for (std::size_t index = 0; index < demo_names.size(); ++index) {
    if (demo_names[index] == name) return makers[index]();
    known += std::format("{}{}", known.empty() ? "" : ", ", demo_names[index]);
  }
  return Error{std::format("there is no demo \"{}\"; the demos are {}", name, known)};
}

std::span<const std::string_view> names() { return demo_names; }

}  // namespace farol::demos
