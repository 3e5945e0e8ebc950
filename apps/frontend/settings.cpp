#include "frontend/settings.hpp"

#include "frontend/setting_values.hpp"

namespace farol::frontend {
namespace {

using namespace values;

constexpr Precondition to_scattered_lights{"to the lights of --scatter-lights",
                                           [](const Settings& s) { return s.scatter.count > 0; }};
constexpr Precondition to_grid{"to --culling grid",
                               [](const Settings& s) { return s.renderer.culling.strategy == Culling::grid; }};
constexpr Precondition to_tiled_with_prepass{
    "to --culling tiled with the prepass",
    [](const Settings& s) { return s.renderer.culling.strategy == Culling::tiled && s.renderer.prepass; }};
constexpr Precondition to_tone_mapped{"to a PNG of --show shaded", [](const Settings& s) {
                                        return s.draw.show == Show::shaded && !s.draw.linear_output;
                                      }};
constexpr Precondition to_shaded{"to --show shaded", [](const Settings& s) { return s.draw.show == Show::shaded; }};

glm::uvec3 parse_grid(std::string_view text) {
  const CullingOptions culling{.grid = parse_numbers<3>(text, 'x', 1U, CullingOptions::max_grid_side)};
  if (const Status valid = check(culling); !valid) throw BadValue(valid.error().message);
  return culling.grid;
}

std::string format_grid(glm::uvec3 grid) { return std::format("{}x{}x{}", grid.x, grid.y, grid.z); }

// The settings of a group must be adjacent.
std::vector<Setting> make_table() {
  return {
      {.name = "scatter-lights",
       .group = "Lights",
       .label = "Added lights",
       .help = "Adds coloured lights inside the scene's bounds",
       .value = number(&ScatterOptions::count, "N", 0, Light::max_count, Slider{0, 6})},
      {.name = "light-range",
       .group = "Lights",
       .help = "The range of the added lights; with auto, about 16 reach each point",
       .value = number_or_auto(&ScatterOptions::range, "METRES", 1e-6F, 1e9F),
       .applies = to_scattered_lights},
      {.name = "seed",
       .group = "Lights",
       .help = "The random seed of the added lights",
       .value = number(&ScatterOptions::seed, "S", 0, UINT64_MAX),
       .applies = to_scattered_lights},
      {.name = "moving",
       .group = "Lights",
       .label = "Motion",
       .help = "Every light sways, so that each frame has new positions",
       .value = flag(&Settings::moving)},
      {.name = "shadows",
       .group = "Lights",
       .label = "Shadows",
       .help = "Whether lights cast shadows",
       .value = on_or_off(&DrawOptions::shadows)},

      {.name = "culling",
       .group = "Frame",
       .label = "Strategy",
       .help = "How a pixel's lights are found. It changes the time and never the picture",
       .value = choice(&CullingOptions::strategy, {{"clustered", Culling::clustered},
                                                   {"grid", Culling::grid},
                                                   {"tiled", Culling::tiled},
                                                   {"object", Culling::object},
                                                   {"none", Culling::none}})},
      {.name = "grid",
       .group = "Frame",
       .help = "The number of cells across, down and in depth, for the strategy grid",
       .value = custom(&CullingOptions::grid, "XxYxZ", parse_grid, format_grid),
       .applies = to_grid},
      {.name = "slices",
       .group = "Frame",
       .help = "The spacing of the depth slices, for the strategy grid",
       .value = choice(&CullingOptions::slices, {{"exponential", Slices::exponential}, {"linear", Slices::linear}}),
       .applies = to_grid},
      {.name = "tile-depth",
       .group = "Frame",
       .help = "Whether the strategy tiled narrows each tile to the depths that it shows",
       .value = on_or_off(&CullingOptions::tile_depth),
       .applies = to_tiled_with_prepass},
      {.name = "msaa",
       .group = "Frame",
       .label = "MSAA",
       .help = "Anti-aliasing, with four samples for each pixel",
       .value = choice(&RendererOptions::samples, {{"1", 1U}, {"4", 4U}}, Widget::toggle)},
      {.name = "prepass",
       .group = "Frame",
       .label = "Prepass",
       .help = "Draws depth first, so that the light lists fit what is visible",
       .value = on_or_off(&RendererOptions::prepass)},
      {.name = "specialise",
       .group = "Frame",
       .help = "Whether shaders leave out what the scene does not use",
       .value =
           choice(&RendererOptions::specialisation, {{"on", Specialisation::blocking}, {"off", Specialisation::off}})},

      {.name = "show",
       .group = "Picture",
       .label = "View",
       .help = "The shaded picture, or a diagnostic view",
       .value = choice(&DrawOptions::show, {{"shaded", Show::shaded},
                                            {"heatmap", Show::heatmap},
                                            {"cells", Show::cells},
                                            {"overdraw", Show::overdraw},
                                            {"illuminance", Show::illuminance},
                                            {"depth", Show::depth},
                                            {"normals", Show::normals}})},
      {.name = "exposure",
       .group = "Picture",
       .label = "Exposure",
       .help = "The factor by which luminance in cd/m² is multiplied before tone mapping",
       .value = number_or_auto(&DrawOptions::exposure, "FACTOR", 1e-12F, 1e12F, Slider{-6, 4}),
       .per_scene = true,
       .applies = to_tone_mapped},
      {.name = "bloom",
       .group = "Picture",
       .label = "Bloom",
       .help = "The share of light that is scattered as glare",
       .value = number(&DrawOptions::bloom, "STRENGTH", 0, 1, Slider{-2, 0}),
       .per_scene = true,
       .applies = to_tone_mapped},
      {.name = "tonemap",
       .group = "Picture",
       .label = "Tone mapper",
       .help = "How bright colours are fitted into the display's range",
       .value = choice(&DrawOptions::tone_mapper, {{"neutral", ToneMapper::neutral},
                                                   {"agx", ToneMapper::agx},
                                                   {"aces", ToneMapper::aces},
                                                   {"none", ToneMapper::none}}),
       .applies = to_tone_mapped},
      {.name = "ambient",
       .group = "Picture",
       .help = "Uniform light from every side, in cd/m²",
       .value = number(&DrawOptions::ambient_nits, "NITS", 0, 1e12F),
       .per_scene = true},
      {.name = "background",
       .group = "Picture",
       .label = "Background",
       .help = "What is seen where there is no surface",
       .value = choice(&DrawOptions::background, {{"black", Background::black},
                                                  {"environment", Background::environment},
                                                  {"transparent", Background::transparent}}),
       .applies = to_shaded},
      {.name = "dither",
       .group = "Picture",
       .help = "Whether dithering hides the banding of 8-bit pictures",
       .value = on_or_off(&DrawOptions::dither),
       .applies = to_tone_mapped},
  };
}

}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> table = make_table();
  return table;
}

const Setting& setting_named(std::string_view name) {
  const auto found = std::ranges::find(all_settings(), name, &Setting::name);
  if (found == all_settings().end()) throw std::out_of_range(std::format("there is no setting \"{}\"", name));
  return *found;
}

bool same_settings(const Settings& a, const Settings& b) {
  return std::ranges::all_of(
      all_settings(), [&](const Setting& setting) { return setting.value.format(a) == setting.value.format(b); });
}

std::string name_of(Culling strategy) {
  return setting_named("culling").value.format({.renderer = {.culling = {.strategy = strategy}}});
}

}  // namespace farol::frontend
