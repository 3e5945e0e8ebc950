#include "io/gltf/cameras.hpp"

#include <cmath>
#include <limits>
#include <optional>
#include <utility>

namespace farol::io::gltf {
namespace {

Projection read_perspective(Json camera) {
  const Json lens = camera["perspective"];
  return Perspective{.vertical_fov = lens["yfov"].real(),
                     .aspect = lens["aspectRatio"].real(0),
                     .near_plane = lens["znear"].real(),
                     .far_plane = lens["zfar"].real(std::numeric_limits<float>::infinity())};
}

Projection read_orthographic(Json camera) {
  const Json box = camera["orthographic"];
  return Orthographic{.half_width = std::abs(box["xmag"].real()),
                      .half_height = std::abs(box["ymag"].real()),
                      .near_plane = box["znear"].real(),
                      .far_plane = box["zfar"].real()};
}

/// Keeps the place, the line of sight and which way is up; drops scale, shear and mirroring.
glm::mat4 rigid(const glm::dmat4x3& world_from_node) {
  const glm::dvec3 across = glm::cross(world_from_node[1], world_from_node[2]);
  if (glm::length(across) == 0) fail("its scale of 0 leaves its camera no direction");
  const glm::dvec3 right = glm::normalize(across);
  const glm::dvec3 backward = glm::normalize(world_from_node[2]);
  return glm::dmat4(glm::dmat4x3(right, glm::cross(backward, right), backward, world_from_node[3]));
}

Camera read_camera(const Document& document, std::uint32_t node_index, const Node& node) {
  Camera camera = document.cameras.read(node.camera, [](Json object) {
    const auto read_projection = object["type"].by_word<Projection (*)(Json)>(
        {{"perspective", read_perspective}, {"orthographic", read_orthographic}});
    Camera at_origin{.name = name_of(object), .projection = read_projection(object)};
    require(check(at_origin));
    return at_origin;
  });
  document.nodes.read(node_index, [&](Json object) {
    camera.world_from_view = rigid(node.world_from_node);
    camera.node_name = name_of(object);
  });
  if (camera.name.empty()) camera.name = camera.node_name;
  return camera;
}

/// Shows the whole scene on a target of any shape.
Camera overview_of(const Scene& scene) {
  Camera camera = frame(bounds_of(scene), 1);
  std::get<Perspective>(camera.projection).aspect = 1;
  return camera;
}

}  // namespace

void add_cameras(Document& document, std::span<const Node> nodes, Scene& scene) {
  require_at_most("camera count", document.cameras.size(), max_nodes);
  scene.cameras.resize(document.cameras.size());
  std::vector<bool> placed(document.cameras.size());
  for (std::uint32_t index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    if (!node.in_scene || node.camera == no_index) continue;
    Camera& camera = placed[node.camera] ? scene.cameras.emplace_back() : scene.cameras[node.camera];
    camera = read_camera(document, index, node);
    placed[node.camera] = true;
  }

  // A camera that the scene does not place still holds its index, so that the others keep theirs.
  std::optional<Camera> overview;
  for (std::uint32_t index = 0; index < placed.size(); ++index) {
    if (placed[index]) continue;
    if (!overview) overview = overview_of(scene);
    scene.cameras[index] = *overview;
    scene.cameras[index].name = name_of(document.cameras[index]);
    document.ignore(document.cameras.describe(index) + ", which no node of the scene places; it frames the scene");
  }
}

}  // namespace farol::io::gltf
