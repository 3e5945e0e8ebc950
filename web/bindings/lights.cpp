// Lights, one at a time and from arrays.

#include <algorithm>
#include <format>
#include <glm/glm.hpp>

#include "collection.hpp"

namespace farol::bindings {

/// Each is empty, or has an item for each light.
struct LightArrays {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> directions;
  std::vector<glm::vec3> intensities;
  std::vector<float> ranges;
  std::vector<LayerMask> layers;
  std::vector<std::uint32_t> user_data;
  std::vector<std::uint8_t> casts_shadow;
};

template <>
Fields fields(LightArrays& in) {
  return {{"positions", in.positions},     {"directions", in.directions}, {"intensities", in.intensities},
          {"ranges", in.ranges},           {"layers", in.layers},         {"userData", in.user_data},
          {"castsShadow", in.casts_shadow}};
}

AnyLight unpacked(const Light& light) {
  const float peak = std::max({light.intensity.r, light.intensity.g, light.intensity.b});
  const glm::vec3 color = peak > 0 ? light.intensity / peak : glm::vec3(1);
  if (light.kind() == LightKind::directional) {
    return DirectionalLight{light.axis, color, peak, light.layers, light.user_data, light.casts_shadow()};
  }
  if (light.kind() == LightKind::point) {
    return PointLight{light.position, color, peak, light.range, light.layers, light.user_data, light.casts_shadow()};
  }
  // A cone of no width keeps no direction.
  const glm::vec3 direction = light.outer_angle() > 0 ? light.axis / light.outer_angle() : SpotLight{}.direction;
  return SpotLight{light.position,
                   direction,
                   color,
                   peak,
                   light.range,
                   std::min(light.inner_angle(), light.outer_angle()),
                   light.outer_angle(),
                   light.layers,
                   light.user_data,
                   light.casts_shadow()};
}

namespace {

std::size_t count_of(const LightArrays& arrays) {
  const std::array counts{arrays.positions.size(),   arrays.directions.size(), arrays.intensities.size(),
                          arrays.ranges.size(),      arrays.layers.size(),     arrays.user_data.size(),
                          arrays.casts_shadow.size()};
  const std::size_t most = std::ranges::max(counts);
  for (const std::size_t count : counts) {
    if (count != 0 && count != most)
      throw_error({std::format("one array is for {} lights, and another for {}", most, count)});
  }
  return most;
}

/// `lights` must be no longer than the arrays.
void overwrite(std::span<Light> lights, const LightArrays& arrays) {
  const auto each = [&](const auto& values, const auto& apply) {
    if (values.empty()) return;
    for (std::size_t i = 0; i < lights.size(); ++i) apply(lights[i], values[i]);
  };
  each(arrays.positions, [](Light& light, glm::vec3 position) { light.position = position; });
  each(arrays.intensities, [](Light& light, glm::vec3 intensity) { light.intensity = intensity; });
  each(arrays.layers, [](Light& light, LayerMask layers) { light.layers = layers; });
  each(arrays.user_data, [](Light& light, std::uint32_t word) { light.user_data = word; });
  each(arrays.ranges, [](Light& light, float range) {
    if (light.kind() != LightKind::directional) light.range = std::min(range, unlimited_range);
  });
  each(arrays.directions, [](Light& light, glm::vec3 direction) {
    if (light.kind() != LightKind::point)
      light.axis = glm::normalize(glm::dvec3(direction)) * double{glm::length(light.axis)};
  });
  each(arrays.casts_shadow, [](Light& light, bool casts) {
    light.shape =
        static_cast<std::uint16_t>((light.shape & ~Light::no_shadow_bit) | (casts ? 0 : Light::no_shadow_bit));
  });
}

val append(LightSet& set, const val& given, const val& like) {
  const auto arrays = from_js<LightArrays>(given, "arrays");
  std::vector<Light> lights(count_of(arrays), or_throw(pack(from_js<AnyLight>(like, "light"))));
  overwrite(lights, arrays);
  return to_js(or_throw(set.append(lights)));
}

void write(LightSet& set, const val& slot, const val& given) {
  const auto first = from_js<std::uint32_t>(slot, "firstSlot");
  const auto arrays = from_js<LightArrays>(given, "arrays");
  const std::span<const Light> rest = set.slots().subspan(std::min(first, set.slot_count()));
  std::vector<Light> lights(rest.begin(), rest.begin() + std::min(count_of(arrays), rest.size()));
  overwrite(lights, arrays);
  lights.resize(count_of(arrays));  // If this is past the last slot, `update` refuses it.
  or_throw(set.update(first, lights));
}

void scatter(LightSet& set, const val& bounds, const val& options) {
  or_throw(scatter_lights(set, from_js<Bounds>(bounds, "bounds"), from_js<ScatterOptions>(options, "options")));
}

}  // namespace

EMSCRIPTEN_BINDINGS(lights) {
  bind_collection<LightSet, Light, AnyLight>("Lights")
      .constructor<>()
      .function("append", &append)
      .function("write", &write)
      .function("scatter", &scatter);
  emscripten::function("lightRecordWgsl", +[] { return std::string(light_record_wgsl()); });
}

}  // namespace farol::bindings
