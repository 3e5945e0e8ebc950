#include "demos/city/city.hpp"

#include <utility>

#include "demos/lamps.hpp"
#include "demos/materials.hpp"
#include "demos/shapes.hpp"
#include "demos/sky.hpp"

namespace farol::demos::city {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float exposure = 0.3F;
constexpr vec3 horizon_nits{0.6F, 0.38F, 0.46F};

/// Concentric translucent walls around the city, which fade upwards. Together they imitate haze. They are unlit,
/// and so have the colour of the exposed horizon.
void add_haze(Stage& stage) {
  const MaterialHandle haze =
      stage.add(Material{.base_color = {exposure * horizon_nits, 0.4F}, .alpha_mode = AlphaMode::blend, .unlit = true});
  Prop veils;
  for (const float radius : {1900.0F, 1650.0F, 1400.0F, 1150.0F, 900.0F}) {
    Mesh veil = lathe({{radius, 260}, {radius, 90}, {radius, 0}}, 32);
    for (const vec3 point : veil.positions)
      veil.colors.emplace_back(1, 1, 1, point.y > 100 ? 0 : radius * radius / 4e6F);
    veil.presorted = true;  // All have one colour, so their order does not show.
    veils.add(haze, veil);
  }
  stage.place(veils);
}

}  // namespace

std::vector<vec3> block_centers() {
  std::vector<vec3> centers;
  for (int row = 0; row < row_count; ++row) {
    if (row >= first_river_row && row < first_river_row + river_rows) continue;
    for (int column = first_column; column <= last_column; ++column) centers.push_back(block_center(column, row));
  }
  return centers;
}

Result<Demo> make() {
  Stage stage;
  const Palette palette(stage);
  add_streets(stage, palette);
  add_buildings(stage, palette);
  add_river(stage, palette);
  add_haze(stage);
  add_sky(stage, {.radius = 2400, .horizon_nits = horizon_nits, .zenith_nits = {0.06F, 0.1F, 0.3F}});
  stage.add(DirectionalLight{.direction = {-0.6F, -0.7F, -0.25F}, .color = moon_color, .lux = 5});

  const vec3 eye = block_center(lookout_block.x, lookout_block.y) +
                   vec3(-lot_width + 1, lookout_storeys * storey_height + 2.4F, -lot_width + 1);
  const Camera camera =
      look_at(eye, {-160, 28, -600}, Perspective{.vertical_fov = glm::radians(50.0F), .near_plane = 0.3F});
  return std::move(stage).finish(camera, {.exposure = exposure, .bloom = 0.08F, .ambient_nits = 0.15F});
}

}  // namespace farol::demos::city
