#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "demos/city/city.hpp"
#include "demos/lamps.hpp"
#include "demos/materials.hpp"
#include "demos/random.hpp"
#include "demos/shapes.hpp"

namespace farol::demos::city {
namespace {

using glm::vec2;
using glm::vec3;

constexpr std::array<vec3, 5> wall_colors{
    {{0.5F, 0.44F, 0.36F}, {0.36F, 0.18F, 0.12F}, {0.42F, 0.42F, 0.42F}, {0.55F, 0.52F, 0.47F}, {0.3F, 0.25F, 0.22F}}};
constexpr std::array<vec3, 5> flood_colors{
    {filament_color, filament_color, {0.2F, 0.6F, 1}, {0.8F, 0.9F, 1}, flame_color}};

/// Raises a building one square tier at a time.
class Tower {
 public:
  Tower(const Palette& palette, MaterialHandle facade, vec3 color, Random& random)
      : palette_(palette), facade_(facade), color_(color), random_(random) {}

  /// With floodlights at its foot, unless `flood_color` is black.
  void add_tier(int windows_across, int storeys, vec3 flood_color = vec3(0)) {
    half_width_ = windows_across * window_pitch / 2;
    const float height = storeys * storey_height;
    for (const float degrees : {0.0F, 90.0F, 180.0F, 270.0F}) {
      const glm::mat4 side = at(0, height_, 0) * turn_y(degrees) * at(0, 0, half_width_);
      const vec2 first_window{random_.below(facade_windows), random_.below(facade_windows)};
      const Mesh wall =
          with_uv_offset(panel({0, 0}, {2 * half_width_, height}), first_window * vec2(window_pitch, storey_height));
      prop_.add(facade_, tinted(wall, color_), side * at(-half_width_, 0, 0));
      if (flood_color != vec3(0)) flood(side, std::min(height, 30.0F), flood_color);
    }
    height_ += height;
    prop_.add(palette_.stone,
              tinted(frame({{0.3F, -0.3F}, {0.3F, 0.9F}, {-0.5F, 0.9F}, {-0.5F, 0}}, vec2(half_width_)), 1.6F * color_),
              at(0, height_, 0));
    prop_.add(palette_.roofing, ground(vec2(-half_width_), vec2(half_width_), height_));
  }

  /// A stair head with a lamp by its door, and sometimes a water tank.
  Prop with_flat_roof() && {
    const vec3 size = random_.between(vec3(3, 2.5F, 3), vec3(0.8F * half_width_, 4.5F, 0.6F * half_width_ + 1));
    const vec3 place = random_.between(vec3(-0.4F, 0, -0.5F), vec3(0.4F, 0, -0.2F)) * half_width_ + vec3(0, height_, 0);
    prop_.add(palette_.stone, tinted(block(size.x, size.y, size.z), color_), at(place));
    if (random_.chance(0.6F)) {
      prop_.add(PointLight{.position = place + vec3(0, 2.6F, size.z / 2 + 1.5F),
                           .color = random_.pick(flood_colors),
                           .candela = 220,
                           .range = 16});
    }
    if (random_.chance(0.4F)) {
      prop_.add(palette_.roofing, lathe({{1.7F, 0}, {1.7F, 4}, {0, 5.5F}}, 6),
                at(0.55F * half_width_, height_, 0.5F * half_width_));
    }
    return std::move(prop_);
  }

  /// Strings of bulbs over a terrace with trees in its corners.
  Prop with_roof_garden() && {
    const float reach = half_width_ - 1.5F;
    Prop lamp;
    lamp.add(palette_.festoon_glow, sphere(0.2F, 4));
    lamp.add(PointLight{.color = flame_color, .candela = 45, .range = 9});
    Prop garden;
    for (const glm::mat4& corner : around(4, reach * std::sqrt(2.0F), 0)) {
      const vec3 top = transform_point(corner, {0, 4, 0});
      garden.add(palette_.steel, rod(corner[3], top, 0.08F, 3));
      garden.add(festoon({top, {0, 5, 0}, 1, 7, 0.03F}, palette_.steel, lamp));
      garden.add(palette_.foliage, sphere(1.3F, 6), corner * at(-2, 1.2F, 0));
    }
    garden.add(palette_.steel, rod({0, 0, 0}, {0, 5, 0}, 0.1F, 3));
    for (const glm::mat4& table : around(7, 0.6F * reach, 0))
      garden.add(palette_.stone, lathe({{0.8F, 0.7F}, {0, 0.8F}}, 6), table);
    prop_.add(garden, at(0, height_, 0));
    return std::move(prop_);
  }

  Prop with_spire(float height, vec3 flood_color) && {
    const float half = half_width_;
    prop_.add(palette_.stone,
              frame({{-0.5F, 0}, {-0.6F * half, 0.25F * height}, {0.6F - half, 0.5F * height}, {0.1F - half, height}},
                    vec2(half)),
              at(0, height_, 0));
    for (const glm::mat4& place : around(4, 1.8F * half, height_ + 0.25F * height)) {
      prop_.add(PointLight{.position = place[3], .color = flood_color, .candela = 50 * half * half, .range = height});
    }
    prop_.add(bulb(palette_.red_glow, 0.9F, {.color = {1, 0.02F, 0.01F}, .candela = 500, .range = 15}),
              at(0, height_ + height + 1, 0));
    return std::move(prop_);
  }

 private:
  void flood(const glm::mat4& side, float height, vec3 color) {
    Prop lamps;
    for (const float x : spread(static_cast<int>(half_width_ / 5) + 1, -half_width_, half_width_)) {
      lamps.add(soft_spot(
          {.position = {x, -1, 5}, .color = color, .candela = 900 + 14 * height * height, .range = 1.8F * height + 4},
          {0, 1, -0.2F}, 55));
    }
    prop_.add(lamps, side);
  }

  const Palette& palette_;
  MaterialHandle facade_;
  vec3 color_;
  Random& random_;
  Prop prop_;
  float height_ = 0;
  float half_width_ = 0;
};

/// A building that fits one lot. Taller ones have setbacks, and may have a lit crown.
Prop building(const Palette& palette, int storeys, Random& random) {
  const MaterialHandle facade = palette.facades[storeys < 9 ? random.below(2) : random.below(4)];
  Tower tower(palette, facade, random.pick(wall_colors), random);
  const int across = 7 + random.below(2);
  if (storeys < 13) {
    tower.add_tier(across, storeys);
    return std::move(tower).with_flat_roof();
  }
  const vec3 flood_color = random.chance(0.55F) ? random.pick(flood_colors) : vec3(0);
  const int crown = 2 + storeys / 10;
  tower.add_tier(across, storeys - crown);
  tower.add_tier(across - 2, crown, flood_color);
  if (storeys < 26 || flood_color == vec3(0) || random.chance(0.7F)) return std::move(tower).with_flat_roof();
  tower.add_tier(across - 4, 2, flood_color);
  return std::move(tower).with_spire(20, flood_color);
}

/// A skyscraper with a block to itself.
struct Landmark {
  int column, row;
  int shaft_storeys;
  int facade;
  vec3 flood_color;
  float spire_height;  ///< With none, the shaft rises to a flat top.

  [[nodiscard]] vec3 center() const { return block_center(column, row); }
};

constexpr std::array<Landmark, 5> landmarks{{{-3, 7, 32, 1, filament_color, 44},
                                             {1, 9, 32, 3, {0.15F, 0.55F, 1}, 0},
                                             {-7, 8, 24, 2, {1, 0.25F, 0.2F}, 0},
                                             {-1, 12, 34, 1, {0.8F, 0.9F, 1}, 70},
                                             {-8, 13, 30, 3, {0.15F, 0.9F, 0.8F}, 22}}};

Prop garden_tower(const Palette& palette, int windows_across, int storeys, Random& random) {
  Tower tower(palette, palette.facades[0], wall_colors[1], random);
  tower.add_tier(windows_across, storeys);
  return std::move(tower).with_roof_garden();
}

Prop skyscraper(const Palette& palette, const Landmark& landmark, Random& random) {
  Tower tower(palette, palette.facades[landmark.facade], wall_colors[3], random);
  tower.add_tier(16, 9);
  tower.add_tier(13, 6, 0.4F * filament_color);
  tower.add_tier(11, landmark.shaft_storeys, 0.4F * filament_color);
  tower.add_tier(9, 7, landmark.flood_color);
  if (landmark.spire_height == 0) return std::move(tower).with_flat_roof();
  tower.add_tier(6, 4, landmark.flood_color);
  tower.add_tier(4, 3, landmark.flood_color);
  return std::move(tower).with_spire(landmark.spire_height, landmark.flood_color);
}

/// From 0 to 1: how tall the buildings about `position` may be.
float downtown_share(vec3 position) {
  const vec3 offset = (position - vec3(-190, 0, -760)) / vec3(520, 1, 300);
  return std::exp(-glm::dot(offset, offset));
}

}  // namespace

void add_buildings(Stage& stage, const Palette& palette) {
  constexpr int model_count = 72;
  Random random(4);
  std::vector<Placements> places(model_count);  // By model, from the lowest to the tallest.
  Placements gardens;
  const vec3 lookout = block_center(lookout_block.x, lookout_block.y);
  for (const vec3 center : block_centers()) {
    if (center == lookout || std::ranges::find(landmarks, center, &Landmark::center) != landmarks.end()) continue;
    for (const glm::mat4& lot : around(4, lot_width / std::sqrt(2.0F), 0)) {
      if (glm::distance(center, lookout) < 450 && random.chance(0.2F)) {
        gardens.push_back(at(center + vec3(lot[3])));
        continue;
      }
      const float tallest =
          0.45F + 0.75F * downtown_share(center) + (center.z < -900 && random.chance(0.05F) ? 0.4F : 0);
      const int model = random.below(static_cast<int>(model_count * std::min(tallest, 1.0F)));
      places[model].push_back(at(center + vec3(lot[3])) * turn_y(90.0F * random.below(4)));
    }
  }
  for (int model = 0; model < model_count; ++model) {
    const float rank = static_cast<float>(model) / model_count;
    stage.place(building(palette, static_cast<int>(3 + 10 * rank + 32 * std::pow(rank, 3.5F)), random), places[model]);
  }
  stage.place(garden_tower(palette, 8, 7, random), gardens);
  stage.place(garden_tower(palette, 16, lookout_storeys, random), {at(lookout)});
  for (const Landmark& landmark : landmarks)
    stage.place(skyscraper(palette, landmark, random), {at(landmark.center())});
}

}  // namespace farol::demos::city
