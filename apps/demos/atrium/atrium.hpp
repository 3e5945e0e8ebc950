#pragma once

#include "demos/demos.hpp"
#include "demos/stage.hpp"

// A hall of two arcaded storeys under a coffered vault. It runs from the origin along -Z. Lengths are in metres.
namespace farol::demos::atrium {

inline constexpr float bay_width = 5;
inline constexpr float half_bay = bay_width / 2;
inline constexpr int bays_along = 8;
inline constexpr int bays_across = 3;
inline constexpr float length = bays_along * bay_width;
inline constexpr float half_width = bays_across * bay_width / 2;  ///< To the middle of an arcade.
inline constexpr float wall_face = 0.4F;                          ///< From the middle of an arcade.
inline constexpr float aisle_depth = 4;
inline constexpr float arcade_spring = 3.9F;
inline constexpr float arcade_radius = 2.05F;
inline constexpr float gallery_floor = 6.9F;
inline constexpr float railing_height = 0.96F;
inline constexpr float vault_spring = 11.2F;
inline constexpr float vault_radius = half_width - wall_face;

inline constexpr int stair_steps = 36;
inline constexpr float stair_rise = gallery_floor / stair_steps;
inline constexpr float stair_tread = 0.3F;

/// The middle of a step's front edge, counted from the lowest.
inline glm::vec3 step_edge(int step) {
  return {0, (step + 1) * stair_rise, -length + 1 + (stair_steps - step) * stair_tread};
}

/// The stair flares towards its foot.
inline float step_half_width(int step) {
  const float from_top = 1 - static_cast<float>(step) / stair_steps;
  return 2.1F + 2.6F * from_top * from_top * from_top;
}

struct Palette {
  explicit Palette(Stage& stage);

  MaterialHandle ashlar, trim, marble, red_plaster, blue_plaster, carpet, brass, gilding, steel, iron, glass, wax;
  MaterialHandle night_window, rose_window, flame, filament, opal;
};

/// Every bay of the arcades. A bay has X along its wall, and +Z towards the middle of the hall.
Placements bay_places();

/// The foot of each bay's balustrade. There is none at the head of the stair.
Placements railing_places();

void add_hall(Stage& stage, const Palette& palette);
void add_furnishings(Stage& stage, const Palette& palette);

Result<Demo> make();

}  // namespace farol::demos::atrium
