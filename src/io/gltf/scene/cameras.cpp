#include "io/gltf/scene/cameras.hpp"

#include <algorithm>
#include <array>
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
  return Orthographic{.half_width = box["xmag"].real(),
                      .half_height = box["ymag"].real(),
                      .near_plane = box["znear"].real(),
                      .far_plane = box["zfar"].real()};
}

/// glTF discourages a negative `xmag` or `ymag`, but allows one.
void drop_mirroring(Projection& projection) {
  if (auto* box = std::get_if<Orthographic>(&projection)) {
    box->half_width = std::abs(box->half_width);
    box->half_height = std::abs(box->half_height);
  }
}

/// Keeps the node's position, line of sight and up direction, and drops its scale, shear and mirroring.
glm::mat4 world_from_view(const NodeState& node) {
  const glm::dmat4x3& world_from_node = node.world_from_node;
  const glm::dvec3 across = glm::cross(world_from_node[1], world_from_node[2]);
  const double scale =
      std::max({glm::length(world_from_node[0]), glm::length(world_from_node[1]), glm::length(world_from_node[2])});
  // glTF says that cameras ignore scale, but a scale of 0 leaves only rounding errors in the matrix's axes.
  glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(node.rotation)));
  if (glm::length(across) > 1e-9 * scale * scale) {
    const glm::dvec3 right = glm::normalize(across);
    const glm::dvec3 backward = glm::normalize(world_from_node[2]);
    axes = {right, glm::cross(backward, right), backward};
  }
  return glm::dmat4(glm::dmat4x3(axes[0], axes[1], axes[2], world_from_node[3]));
}

/// A projection that cannot be drawn with is only reported, since the scene may well be seen through another camera.
Camera read_camera(Document& document, std::uint32_t node_index, const Node& node) {
  Camera camera = document.cameras.read(node.camera, [](Json object) {
    const auto read_projection = object["type"].by_word<Projection (*)(Json)>(
        {{"perspective", read_perspective}, {"orthographic", read_orthographic}});
    return Camera{.name = name_of(object), .projection = read_projection(object)};
  });
  drop_mirroring(camera.projection);
  if (const Status valid = check(camera); !valid) {
    document.ignore(document.cameras.describe(node.camera) + ", which cannot be used: " + valid.error().message);
  }
  camera.world_from_view = world_from_view(node.rest);
  camera.node_name = name_of(document.nodes[node_index]);
  if (camera.name.empty()) camera.name = camera.node_name;
  return camera;
}

/// A projection's animatable numbers, with their JSON paths inside a glTF camera.
std::array<std::pair<std::string_view, float*>, 4> numbers_of(Projection& projection) {
  if (auto* lens = std::get_if<Perspective>(&projection)) {
    return {{{"perspective/yfov", &lens->vertical_fov},
             {"perspective/aspectRatio", &lens->aspect},
             {"perspective/znear", &lens->near_plane},
             {"perspective/zfar", &lens->far_plane}}};
  }
  auto& box = std::get<Orthographic>(projection);
  return {{{"orthographic/xmag", &box.half_width},
           {"orthographic/ymag", &box.half_height},
           {"orthographic/znear", &box.near_plane},
           {"orthographic/zfar", &box.far_plane}}};
}

void animate_camera(const Document& document, Animator& animator, std::uint32_t index, std::uint32_t rig_node,
                    std::size_t slot, Camera rest) {
  std::vector<Variable> variables;
  for (const auto& number : numbers_of(rest.projection)) {
    variables.push_back(animator.variable(document.cameras, index, number.first, 1));
  }
  const auto apply = [=](Scene& scene, const Moment& moment) -> Status {
    if (slot >= scene.cameras.size()) return {};
    Camera& camera = scene.cameras[slot] = rest;
    const auto numbers = numbers_of(camera.projection);
    for (std::size_t i = 0; i < numbers.size(); ++i) moment.overlay(variables[i], numbers[i].second);
    drop_mirroring(camera.projection);
    camera.world_from_view = world_from_view(moment.nodes[rig_node]);
    return {};
  };
  animator.rig().bindings.push_back({variables, {rig_node}, apply});
}

/// Shows the whole scene on a target of any shape.
Camera overview_of(const Scene& scene) {
  Camera camera = frame(bounds_of(scene), 1);
  std::get<Perspective>(camera.projection).aspect = 1;
  return camera;
}

}  // namespace

void add_cameras(Document& document, Nodes& nodes, Animator& animator, Scene& scene) {
  require_at_most("camera count", document.cameras.size(), max_nodes);
  scene.cameras.resize(document.cameras.size());
  std::vector<bool> placed(document.cameras.size());
  for (std::uint32_t index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    if (!node.in_scene || node.camera == no_index) continue;
    Camera& camera = placed[node.camera] ? scene.cameras.emplace_back() : scene.cameras[node.camera];
    camera = read_camera(document, index, node);
    placed[node.camera] = true;
    if (node.moves || animator.targets(document.cameras, node.camera)) {
      const auto slot = static_cast<std::size_t>(&camera - scene.cameras.data());
      animate_camera(document, animator, node.camera, nodes.in_rig(index), slot, camera);
    }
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
