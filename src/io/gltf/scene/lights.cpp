#include "io/gltf/scene/lights.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <optional>
#include <utility>

namespace farol::io::gltf {
namespace {

struct Definition {
  LightKind kind = LightKind::point;
  glm::vec3 color{1};
  float intensity = 1;
  float range = 0;
  float inner_angle = 0;
  float outer_angle = SpotLight{}.outer_angle;
};

Definition read_definition(Json light) {
  Definition definition{
      .kind = light["type"].by_word<LightKind>(
          {{"point", LightKind::point}, {"spot", LightKind::spot}, {"directional", LightKind::directional}}),
      .color = light["color"].numbers(glm::dvec3(1)),
      .intensity = light["intensity"].real(1)};
  if (definition.kind != LightKind::directional) definition.range = light["range"].real(0);
  if (definition.kind == LightKind::spot) {
    definition.inner_angle = light["spot"]["innerConeAngle"].real(definition.inner_angle);
    definition.outer_angle = light["spot"]["outerConeAngle"].real(definition.outer_angle);
  }
  return definition;
}

/// The light at the origin, shining along -Z.
Result<Light> at_origin(const Definition& definition) {
  const auto& [kind, color, intensity, stated_range, inner_angle, outer_angle] = definition;
  const glm::vec3 forward(0, 0, -1);
  if (kind == LightKind::directional) return pack(DirectionalLight{forward, color, intensity});
  // glTF forbids a range of 0, which exporters write for none.
  const float range = stated_range == 0 ? unlimited_range : stated_range;
  if (kind == LightKind::point) return pack(PointLight{.color = color, .candela = intensity, .range = range});
  return pack(SpotLight{.direction = forward,
                        .color = color,
                        .candela = intensity,
                        .range = range,
                        .inner_angle = inner_angle,
                        .outer_angle = outer_angle});
}

/// The light moved to its node, or nothing if it needs a direction and the node's scale is 0.
std::optional<Light> placed(Light light, const glm::dmat4x3& world_from_node) {
  if (light.kind() != LightKind::directional) light.position = world_from_node[3];
  if (light.kind() == LightKind::point) return light;
  const double scale = glm::length(world_from_node[2]);
  if (scale == 0) return std::nullopt;
  light.axis = world_from_node * glm::dvec4(light.axis, 0) / scale;
  return light;
}

/// A light that is hidden, or has lost its direction, keeps its slot and gives no light.
Light shown_at(const Light& light, const NodeState& node) {
  return node.visible ? placed(light, node.world_from_node).value_or(Light{}) : Light{};
}

void animate_light(const Document& document, Animator& animator, std::uint32_t index, std::uint32_t rig_node,
                   std::uint32_t slot) {
  const auto variable = [&](std::string_view path, std::uint32_t count) {
    return animator.variable(document.lights, index, path, count);
  };
  const std::array variables{variable("color", 3), variable("intensity", 1), variable("range", 1),
                             variable("spot/innerConeAngle", 1), variable("spot/outerConeAngle", 1)};
  const auto apply = [=, rest = read_definition(document.lights[index])](Scene& scene, const Moment& moment) -> Status {
    const LightHandle handle{slot, 1};
    if (!scene.lights.find(handle)) return {};
    // A spline may overshoot its keys. An animated range that falls to 0 turns the light off.
    const auto& [color, intensity, range, inner_angle, outer_angle] = variables;
    Definition now = rest;
    now.color = glm::max(moment.value_or(color, rest.color), 0.0F);
    now.intensity = std::max(moment.value_or(intensity, rest.intensity), 0.0F);
    now.range = moment.value_or(range, rest.range == 0 ? unlimited_range : rest.range);
    now.outer_angle = std::clamp(moment.value_or(outer_angle, rest.outer_angle), 0.0F, std::numbers::pi_v<float>);
    now.inner_angle = std::clamp(moment.value_or(inner_angle, rest.inner_angle), 0.0F, now.outer_angle);
    if (now.range <= 0) return scene.lights.set(handle, Light{});
    const Result<Light> light = at_origin(now);
    if (!light) return light.error().within("light " + std::to_string(index));
    return scene.lights.set(handle, shown_at(*light, moment.nodes[rig_node]));
  };
  animator.rig().bindings.push_back({{variables.begin(), variables.end()}, {rig_node}, apply});
}

bool shows_light(const Node& node) { return node.shown() && node.light != no_index; }

}  // namespace

LightSet read_lights(Document& document, Nodes& nodes, Animator& animator, std::vector<std::string>& names) {
  const auto count = static_cast<std::size_t>(std::ranges::count_if(nodes, shows_light));
  require_at_most("light count", count, Light::max_count);
  std::vector<Light> lights;
  lights.reserve(count);
  std::vector<std::optional<Light>> definitions(document.lights.size());

  for (std::uint32_t index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    if (!shows_light(node)) continue;
    std::optional<Light>& definition = definitions[node.light];
    if (!definition) {
      definition =
          document.lights.read(node.light, [](Json light) { return require(at_origin(read_definition(light))); });
    }
    if (node.moves || animator.targets(document.lights, node.light)) {
      animate_light(document, animator, node.light, nodes.in_rig(index), static_cast<std::uint32_t>(lights.size()));
      lights.push_back(shown_at(*definition, node.rest));
    } else if (const std::optional<Light> light = placed(*definition, node.rest.world_from_node)) {
      lights.push_back(*light);
    } else {
      document.ignore("the light of " + document.nodes.describe(index) + ", whose scale of 0 leaves it no direction");
      continue;
    }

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
