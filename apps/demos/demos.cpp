#include "demos/demos.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <string>

namespace farol::demos {
namespace {

constexpr std::array<std::string_view, 3> demo_names{"atrium", "corridor", "city"};

/// A floor under a square of coloured lamps.
Result<Demo> lit_floor() {
  constexpr int half_side = 16;
  constexpr float edge = half_side + 2;
  Demo demo{.bloom = 0.05F, .ambient_nits = 0.01F};
  Scene& scene = demo.scene;
  const auto floor =
      scene.meshes.add({.name = "floor",
                        .positions = {{-edge, 0, edge}, {edge, 0, edge}, {edge, 0, -edge}, {-edge, 0, -edge}},
                        .indices = {0, 1, 2, 0, 2, 3}});
  if (!floor) return floor.error();
  if (const auto object = scene.objects.add({.mesh = *floor}); !object) return object.error();
  for (int row = -half_side; row < half_side; ++row) {
    for (int column = -half_side; column < half_side; ++column) {
      const glm::vec3 color = (row + column) % 2 == 0 ? glm::vec3(1, 0.5F, 0.2F) : glm::vec3(0.2F, 0.5F, 1);
      const auto lamp = scene.lights.add(PointLight{.position = {column, 0.4F, row}, .color = color, .range = 2});
      if (!lamp) return lamp.error();
    }
  }
  scene.cameras.push_back(look_at({0, 4, edge}, {0, 0, 0}));
  return demo;
}

}  // namespace

Result<Demo> make(std::string_view name) {
  if (std::ranges::find(demo_names, name) != demo_names.end()) return lit_floor();
  std::string known;
  for (const std::string_view each : demo_names) known += std::format("{}{}", known.empty() ? "" : ", ", each);
  return Error{std::format("there is no demo \"{}\"; the demos are {}", name, known)};
}

std::span<const std::string_view> names() { return demo_names; }

}  // namespace farol::demos
