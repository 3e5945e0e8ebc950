#include "demos/stage.hpp"

#include <algorithm>

#include "demos/shapes.hpp"

namespace farol::demos {
namespace {

AnyLight transformed(AnyLight light, const glm::mat4& transform) {
  std::visit(
      [&](auto& kind) {
        if constexpr (requires { kind.position; }) kind.position = transform_point(transform, kind.position);
        if constexpr (requires { kind.direction; }) kind.direction = glm::mat3(transform) * kind.direction;
      },
      light);
  return light;
}

}  // namespace

void Prop::add(MaterialHandle material, const Mesh& mesh, const glm::mat4& prop_from_mesh) {
  const auto found = std::ranges::find(meshes_, material, &std::pair<MaterialHandle, Mesh>::first);
  append(found == meshes_.end() ? meshes_.emplace_back(material, Mesh{}).second : found->second, mesh, prop_from_mesh);
}

void Prop::add(const Prop& part, const glm::mat4& prop_from_part) {
  for (const auto& [material, mesh] : part.meshes_) add(material, mesh, prop_from_part);
  for (const AnyLight& light : part.lights_) add(transformed(light, prop_from_part));
}

void Prop::add(const Prop& part, const Placements& places) {
  for (const glm::mat4& prop_from_part : places) add(part, prop_from_part);
}

void Stage::place(const Prop& prop, const Placements& places) {
  if (places.empty()) return;
  for (const auto& [material, mesh] : prop.meshes_) {
    // An emissive surface with no emissive texture, or with a nearly black base, is a bulb, a candle, a lampshade or
    // the sky. It must not block the light.
    const Material* look = scene_.materials.find(material);
    const bool casts_shadow =
        !look || look->emissive == glm::vec3(0) || (look->emissive_texture.image && look->base_color.r > 0.05F);
    const MeshHandle stored = kept(scene_.meshes.add(mesh));
    for (const glm::mat4& world_from_prop : places) {
      kept(scene_.objects.add(
          {.mesh = stored, .material = material, .world_from_mesh = world_from_prop, .casts_shadow = casts_shadow}));
    }
  }
  for (const glm::mat4& world_from_prop : places) {
    for (const AnyLight& light : prop.lights_) add(transformed(light, world_from_prop));
  }
}

Result<Demo> Stage::finish(Camera camera, const DrawOptions& options) && {
  if (error_) return *error_;
  Demo demo{std::move(scene_), options};
  demo.scene.cameras.push_back(std::move(camera));
  return demo;
}

}  // namespace farol::demos
