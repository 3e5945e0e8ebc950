#include "io/gltf/lights.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace farol::io::gltf {
namespace {

/// The light at the origin, shining along -Z.
Light read_definition(Json light) {
  const auto kind = light["type"].by_word<LightKind>(
      {{"point", LightKind::point}, {"spot", LightKind::spot}, {"directional", LightKind::directional}});
  const glm::vec3 forward(0, 0, -1);
  const glm::vec3 color = light["color"].numbers(glm::dvec3(1));
  const float intensity = light["intensity"].real(1);
  if (kind == LightKind::directional) return require(pack(DirectionalLight{forward, color, intensity}));

  // glTF forbids a range of 0, which exporters write for none.
  const float stated_range = light["range"].real(0);
  const float range = stated_range == 0 ? unlimited_range : stated_range;
  if (kind == LightKind::point) return require(pack(PointLight{.color = color, .candela = intensity, .range = range}));

  const Json cone = light["spot"];
  return require(pack(SpotLight{.direction = forward,
                                .color = color,
                                .candela = intensity,
                                .range = range,
                                .inner_angle = cone["innerConeAngle"].real(0),
                                .outer_angle = cone["outerConeAngle"].real(SpotLight{}.outer_angle)}));
}

/// Nothing if the light needs a direction and its node has none.
std::optional<Light> placed(Light light, const glm::dmat4x3& world_from_node) {
  if (light.kind() != LightKind::directional) light.position = world_from_node[3];
  if (light.kind() == LightKind::point) return light;
  const double scale = glm::length(world_from_node[2]);
  if (scale == 0) return std::nullopt;
  light.axis = world_from_node * glm::dvec4(light.axis, 0) / scale;
  return light;
}

bool shows_light(const Node& node) { return node.shown() && node.light != no_index; }

}  // namespace

LightSet read_lights(Document& document, std::span<const Node> nodes, std::vector<std::string>& names) {
  const auto count = static_cast<std::size_t>(std::ranges::count_if(nodes, shows_light));
  require_at_most("light count", count, Light::max_count);
  std::vector<Light> lights;
  lights.reserve(count);
  std::vector<std::optional<Light>> definitions(document.lights.size());

  for (std::uint32_t index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    if (!shows_light(node)) continue;
    std::optional<Light>& definition = definitions[node.light];
    if (!definition) definition = document.lights.read(node.light, read_definition);
    const std::optional<Light> light = placed(*definition, node.world_from_node);
    if (!light) {
      document.ignore("the light of " + document.nodes.describe(index) + ", whose scale of 0 leaves it no direction");
      continue;
    }
    lights.push_back(*light);

    std::string name = name_of(document.nodes[index]);
    if (name.empty()) name = name_of(document.lights[node.light]);
    if (name.empty()) continue;
    names.resize(lights.size());
    names.back() = std::move(name);
  }

  LightSet set;
  require(set.append(lights));
  return set;
}

}  // namespace farol::io::gltf
