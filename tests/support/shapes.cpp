#include "support/shapes.hpp"

#include "support/device.hpp"

namespace farol::test {
namespace {

void append_quad(Mesh& mesh, glm::vec3 centre, glm::vec3 right, glm::vec3 up) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (const glm::vec2 corner : {glm::vec2(-1, -1), glm::vec2(1, -1), glm::vec2(1, 1), glm::vec2(-1, 1)}) {
    mesh.positions.push_back(centre + corner.x * right + corner.y * up);
    mesh.normals.push_back(glm::normalize(glm::cross(right, up)));
    mesh.uv0.emplace_back(0.5F + 0.5F * corner.x, 0.5F - 0.5F * corner.y);
  }
  for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
}

}  // namespace

Mesh quad(glm::vec3 centre, glm::vec3 right, glm::vec3 up) {
  Mesh mesh;
  append_quad(mesh, centre, right, up);
  return mesh;
}

Mesh floor(float half_size, float y) { return quad({0, y, 0}, {half_size, 0, 0}, {0, 0, -half_size}); }

Mesh box(const Bounds& bounds, bool facing_in) {
  const glm::vec3 half = 0.5F * bounds.size();
  const glm::mat3 axes({half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z});
  Mesh mesh;
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      append_quad(mesh, bounds.center() + side * axes[axis], (facing_in ? -side : side) * axes[(axis + 1) % 3],
                  axes[(axis + 2) % 3]);
    }
  }
  return mesh;
}

ObjectHandle add(Scene& scene, Mesh mesh, const Material& material, const glm::mat4& world_from_mesh) {
  return ok(
      scene.objects.add({ok(scene.meshes.add(std::move(mesh))), ok(scene.materials.add(material)), world_from_mesh}));
}

void add_idle_lights(LightSet& lights) {
  for (int i = 0; i < 16; ++i) ok(lights.add(PointLight{.position = {i, -7777, 0}, .range = 0.5F}));
  ok(lights.add(SpotLight{.position = {0, -7777, 0}, .range = 0.5F}));
  ok(lights.add(DirectionalLight{.lux = 0}));
}

}  // namespace farol::test
