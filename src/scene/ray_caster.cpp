#include "scene/ray_caster.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

namespace farol {
namespace {

// These keep the cost to a few tenths of a second, however large the scene.
constexpr std::size_t max_kept_triangles = 1 << 17;
constexpr std::size_t max_visited_triangles = 1 << 23;
constexpr std::uint32_t leaf_triangles = 4;

constexpr float far_away = std::numeric_limits<float>::infinity();

/// The objects that are made of triangles and are not deformed, the largest first.
std::vector<const Object*> solid_objects(const Scene& scene) {
  std::vector<Bounds> mesh_bounds;
  for (const Mesh& mesh : scene.meshes.slots()) mesh_bounds.push_back(bounds_of(mesh));
  std::vector<std::pair<float, const Object*>> sized;
  for (const Object& object : scene.objects.slots()) {
    const Mesh* mesh = scene.meshes.find(object.mesh);
    if (!mesh || mesh->topology != Topology::triangles || object.pose) continue;
    const float size = glm::length(mesh_bounds[object.mesh.index].transformed(object.world_from_mesh).size());
    if (std::isfinite(size)) sized.emplace_back(-size, &object);
  }
  std::ranges::sort(sized);
  std::vector<const Object*> objects(sized.size());
  std::ranges::transform(sized, objects.begin(), [](const auto& entry) { return entry.second; });
  return objects;
}

bool touches(const Bounds& box, glm::vec3 origin, glm::vec3 direction, float longest) {
  float enter = 0;
  float leave = longest;
  for (glm::length_t axis = 0; axis < 3; ++axis) {
    if (direction[axis] == 0) {
      if (origin[axis] < box.low[axis] || origin[axis] > box.high[axis]) return false;
      continue;
    }
    const float low = (box.low[axis] - origin[axis]) / direction[axis];
    const float high = (box.high[axis] - origin[axis]) / direction[axis];
    enter = std::max(enter, std::min(low, high));
    leave = std::min(leave, std::max(low, high));
  }
  return enter <= leave * 1.0001F;
}

}  // namespace

RayCaster::RayCaster(const Scene& scene) {
  gather(scene);
  std::vector<Bounds> boxes(triangles_.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const Triangle& triangle = triangles_[i];
    for (const glm::vec3 edge : {glm::vec3(0), triangle.first_edge, triangle.second_edge}) {
      boxes[i].include(triangle.corner + edge);
    }
  }
  tree_ = BoxTree(boxes, leaf_triangles);
}

void RayCaster::gather(const Scene& scene) {
  std::size_t visited = 0;
  for (const Object* object : solid_objects(scene)) {
    const Mesh& mesh = *scene.meshes.find(object->mesh);
    const Material* material = scene.materials.find(object->material);
    const bool mirrored = glm::determinant(glm::mat3(object->world_from_mesh)) < 0;
    const auto corner = [&](std::size_t i) -> glm::vec3 {
      return object->world_from_mesh * glm::vec4(mesh.positions[mesh.vertex_at(i)], 1);
    };
    const std::size_t count = mesh.corner_count() / 3;
    for (std::size_t i = 0; i < count && visited < max_visited_triangles; ++i, ++visited) {
      const glm::vec3 first = corner(3 * i);
      const glm::vec3 first_edge = corner(3 * i + (mirrored ? 2 : 1)) - first;
      const glm::vec3 second_edge = corner(3 * i + (mirrored ? 1 : 2)) - first;
      const float size = glm::length(glm::cross(first_edge, second_edge));
      if (!std::isnormal(size)) continue;
      triangles_.push_back({first, first_edge, second_edge, size, material && material->double_sided});
      if (triangles_.size() == 2 * max_kept_triangles) keep_largest();
    }
  }
  keep_largest();
}

void RayCaster::keep_largest() {
  if (triangles_.size() <= max_kept_triangles) return;
  std::ranges::nth_element(triangles_, triangles_.begin() + max_kept_triangles, std::greater(), &Triangle::size);
  triangles_.resize(max_kept_triangles);
}

std::optional<RayCaster::Hit> RayCaster::cast(glm::vec3 origin, glm::vec3 direction) const {
  return nearest_on({origin, direction, false});
}

std::optional<RayCaster::Hit> RayCaster::cast_to_drawn(glm::vec3 origin, glm::vec3 direction) const {
  return nearest_on({origin, direction, true});
}

std::optional<RayCaster::Hit> RayCaster::nearest_on(const Ray& ray) const {
  Hit nearest{far_away};
  tree_.walk([&](const BoxTree::Node& node) {
    if (!touches(node.box, ray.origin, ray.direction, nearest.distance)) return false;
    if (node.is_leaf) search(tree_.items(node), ray, nearest);
    return true;
  });
  return nearest.distance < far_away ? std::optional(nearest) : std::nullopt;
}

void RayCaster::search(std::span<const std::uint32_t> triangles, const Ray& ray, Hit& nearest) const {
  const auto& [origin, direction, drawn_only] = ray;
  for (const std::uint32_t index : triangles) {
    const Triangle& triangle = triangles_[index];
    // Cramer's rule gives the distance and the two barycentric coordinates.
    const glm::vec3 normal = glm::cross(triangle.first_edge, triangle.second_edge);
    const float facing = -glm::dot(direction, normal);
    const bool drawn = facing > 0 || triangle.double_sided;
    if (facing == 0 || (drawn_only && !drawn)) continue;
    const glm::vec3 offset = origin - triangle.corner;
    const glm::vec3 across = glm::cross(offset, direction);
    const float first = glm::dot(triangle.second_edge, across) / facing;
    const float second = -glm::dot(triangle.first_edge, across) / facing;
    const float distance = glm::dot(offset, normal) / facing;
    if (first >= 0 && second >= 0 && first + second <= 1 && distance > 0 && distance < nearest.distance) {
      nearest = {distance, std::sqrt(triangle.size), facing > 0, drawn};
    }
  }
}

}  // namespace farol
