#include <map>
#include <optional>
#include <vector>

#include "farol/scene.hpp"
#include "scene/pose_bounds.hpp"

namespace farol {

Bounds bounds_of(const Mesh& mesh) {
  Bounds bounds;
  for (const glm::vec3& position : mesh.positions) bounds.include(position);
  return bounds;
}

Bounds bounds_of(const Scene& scene) {
  std::vector<std::optional<Bounds>> bounds_by_mesh(scene.meshes.slot_count());
  std::map<std::uint32_t, PoseBounds> pose_bounds_by_mesh;
  Bounds bounds_world;
  for (const Object& object : scene.objects.slots()) {
    const Mesh* mesh = scene.meshes.find(object.mesh);
    if (!mesh) continue;
    if (const Pose* pose = scene.poses.find(object.pose)) {
      const PoseBounds& pose_bounds = pose_bounds_by_mesh.try_emplace(object.mesh.index, *mesh).first->second;
      bounds_world.include(pose_bounds.in(*pose).transformed(object.world_from_mesh));
      continue;
    }
    std::optional<Bounds>& bounds_mesh = bounds_by_mesh[object.mesh.index];
    if (!bounds_mesh) bounds_mesh = bounds_of(*mesh);
    bounds_world.include(bounds_mesh->transformed(object.world_from_mesh));
  }
  return bounds_world;
}

}  // namespace farol
