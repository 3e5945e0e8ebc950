// Validation of the items that are added to a scene's collections.

#include "core/checks.hpp"

#include <algorithm>
#include <cstddef>
#include <format>

#include "farol/scene.hpp"

namespace farol {
namespace {

template <class Vector>
Status check_attribute(std::string_view name, const std::vector<Vector>& values, std::size_t vertex_count) {
  if (!values.empty() && values.size() != vertex_count) {
    return Error{std::format("{} count {} differs from its {} vertices", name, values.size(), vertex_count)};
  }
  const auto bad = std::ranges::find_if_not(
      values, [](const Vector& value) { return glm::all(glm::lessThanEqual(glm::abs(value), Vector(largest_float))); });
  if (bad == values.end()) return {};
  return check_finite(name, *bad).error().within(std::format("vertex {}", bad - values.begin()));
}

Status check_influences(const Mesh& mesh) {
  if (mesh.influences.empty()) return {};
  if (mesh.positions.empty() || mesh.influences.size() % mesh.positions.size() != 0) {
    return Error{std::format("{} influences are not equally many for each of its {} vertices", mesh.influences.size(),
                             mesh.positions.size())};
  }
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    for (const auto [joint, weight] : mesh.influences_on(vertex)) {
      const Status valid = first_error(
          {check_range("weight", weight, 0), check_range("joint", static_cast<float>(joint), 0, Pose::max_joints - 1)});
      if (!valid) return valid.error().within(std::format("vertex {}", vertex));
    }
  }
  return {};
}

Status check_morph_targets(const Mesh& mesh) {
  for (std::size_t index = 0; index < mesh.morph_targets.size(); ++index) {
    const MorphTarget& target = mesh.morph_targets[index];
    const Status valid = first_error({check_attribute("position", target.positions, mesh.positions.size()),
                                      check_attribute("normal", target.normals, mesh.normals.size()),
                                      check_attribute("tangent", target.tangents, mesh.tangents.size()),
                                      check_attribute("uv0", target.uv0, mesh.uv0.size()),
                                      check_attribute("uv1", target.uv1, mesh.uv1.size()),
                                      check_attribute("uv23", target.uv23, mesh.uv23.size()),
                                      check_attribute("color", target.colors, mesh.colors.size())});
    if (!valid) return valid.error().within(std::format("morph target {}", index));
  }
  return {};
}

Status check_pixels(std::uint32_t width, std::uint32_t height, std::size_t value_count) {
  if (width == 0 || height == 0) return Error{std::format("size {}x{} has no pixels", width, height)};
  if (value_count % 4 == 0 && value_count / 4 == std::uint64_t{width} * height) return {};
  return Error{std::format("{} values are not 4 for each of its {}x{} pixels", value_count, width, height)};
}

}  // namespace

Status check_indices(std::span<const std::uint32_t> indices, std::size_t vertex_count) {
  const auto bad = std::ranges::find_if(indices, [&](std::uint32_t index) { return index >= vertex_count; });
  if (bad == indices.end()) return {};
  return Error{std::format("index {} is past its {} vertices", *bad, vertex_count)};
}

Status check(const Mesh& mesh) {
  const std::size_t count = mesh.positions.size();
  return first_error({check_attribute("position", mesh.positions, count),
                      check_attribute("normal", mesh.normals, count), check_attribute("tangent", mesh.tangents, count),
                      check_attribute("uv0", mesh.uv0, count), check_attribute("uv1", mesh.uv1, count),
                      check_attribute("uv23", mesh.uv23, count), check_attribute("color", mesh.colors, count),
                      check_indices(mesh.indices, count), check_influences(mesh), check_morph_targets(mesh)});
}

Status check(const Pose& pose) {
  if (pose.mesh_from_bound.size() > Pose::max_joints) {
    return Error{std::format("joint count {} is past the limit of {}", pose.mesh_from_bound.size(), Pose::max_joints)};
  }
  for (const glm::mat4& joint : pose.mesh_from_bound) {
    if (Status valid = check_finite("joint transform", joint); !valid) return valid;
  }
  for (const float weight : pose.morph_weights) {
    if (Status valid = check_finite("morph weight", weight); !valid) return valid;
  }
  return {};
}

Status check(const Image& image) { return check_pixels(image.width, image.height, image.rgba.size()); }

Status check(const HdrImage& image) { return check_pixels(image.width, image.height, image.rgba.size()); }

Status check(const Object& object) { return check_finite("transform", object.world_from_mesh); }

}  // namespace farol
