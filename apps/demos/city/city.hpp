#pragma once

#include <array>
#include <vector>

#include "demos/demos.hpp"
#include "demos/stage.hpp"

// A grid of streets cut by a river, which runs along X. Streets cross at multiples of `block_pitch`. Lengths are in
// metres.
namespace farol::demos::city {

inline constexpr float block_pitch = 72;
inline constexpr float road_half_width = 8;
inline constexpr float lot_width = 24;  ///< A block has two lots each way.

inline constexpr int first_column = -21;
inline constexpr int last_column = 5;
inline constexpr int row_count = 26;  ///< Counted along -Z.
inline constexpr int first_river_row = 3;
inline constexpr int river_rows = 2;

inline constexpr float storey_height = 3.5F;
inline constexpr float window_pitch = 3;
inline constexpr int facade_windows = 16;  ///< Each way, in one repeat of a facade's texture.

inline constexpr glm::vec3 sodium_color{1, 0.48F, 0.14F};

struct Palette {
  explicit Palette(Stage& stage);

  std::array<MaterialHandle, 4> facades;
  MaterialHandle stone, roofing, road, water, steel, paint, foliage;
  MaterialHandle sodium_glow, white_glow, red_glow, festoon_glow;
};

inline glm::vec3 block_center(int column, int row) { return glm::vec3(column + 0.5F, 0, -row - 0.5F) * block_pitch; }

/// The roof that the camera stands on.
inline constexpr glm::ivec2 lookout_block{1, 0};
inline constexpr int lookout_storeys = 33;

/// The middle of every block on land.
std::vector<glm::vec3> block_centers();

void add_buildings(Stage& stage, const Palette& palette);
void add_streets(Stage& stage, const Palette& palette);
void add_river(Stage& stage, const Palette& palette);

/// Stands on the origin, with its arm towards +Z.
Prop street_lamp(const Palette& palette, bool with_pole);

/// Cars in four lanes along X, centred on the origin.
Prop traffic(const Palette& palette, float road_length, int seed, bool with_bodies);

Result<Demo> make();

}  // namespace farol::demos::city
