// 1. Weld the vertices that have the same position, normal and texture coordinates, however the file indexes them.
// 2. At each vertex, sum its triangles' directions of increasing u, projected into the tangent plane and weighted by
//    the corner's angle. Triangles with mirrored UVs are summed separately.

#include "io/gltf/mesh/tangents.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <unordered_map>

namespace farol::io::gltf {
namespace {

/// For each vertex, the index of the first identical one.
std::vector<std::uint32_t> weld(const Mesh& mesh, std::span<const glm::vec2> uvs) {
  using Key = std::array<glm::vec4, 2>;
  const auto hash = [](const Key& key) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(key.data()), sizeof key});
  };
  std::unordered_map<Key, std::uint32_t, decltype(hash)> firsts(uvs.size(), hash);
  std::vector<std::uint32_t> welded(uvs.size());
  for (std::uint32_t i = 0; i < welded.size(); ++i) {
    // Adding 0 turns -0 into 0, so that both hash alike.
    const Key key{glm::vec4(mesh.positions[i], uvs[i].x) + 0.0F, glm::vec4(mesh.normals[i], uvs[i].y) + 0.0F};
    welded[i] = firsts.try_emplace(key, i).first->second;
  }
  return welded;
}

/// `vector` projected into the plane of `normal` and normalised, or zero if nothing is left of it.
glm::dvec3 unit_across(glm::dvec3 normal, glm::dvec3 vector) {
  vector -= normal * glm::dot(normal, vector);
  const double length = glm::length(vector);
  return length > 0 ? vector / length : glm::dvec3(0);
}

/// Returns the copy's index.
std::uint32_t copy_vertex(Mesh& mesh, std::uint32_t vertex) {
  const std::size_t count = mesh.positions.size();
  const auto copy = [&](auto&... arrays) {
    const auto copy_from = [&](auto& array) {
      const std::size_t each = array.size() / count;
      for (std::size_t i = 0; i < each; ++i) array.push_back(array[vertex * each + i]);
    };
    (copy_from(arrays), ...);
  };
  copy(mesh.positions, mesh.normals, mesh.tangents, mesh.uv0, mesh.uv1, mesh.colors, mesh.uv23, mesh.influences);
  for (MorphTarget& target : mesh.morph_targets) {
    copy(target.positions, target.normals, target.tangents, target.uv0, target.uv1, target.colors, target.uv23);
  }
  return static_cast<std::uint32_t>(count);
}

std::vector<glm::vec2> uvs_of(const Mesh& mesh, std::uint8_t set) {
  if (set < 2) return set == 0 ? mesh.uv0 : mesh.uv1;
  std::vector<glm::vec2> uvs(mesh.uv23.size());
  std::ranges::transform(mesh.uv23, uvs.begin(),
                         [&](glm::vec4 both) { return set == 2 ? glm::vec2(both) : glm::vec2(both.z, both.w); });
  return uvs;
}

}  // namespace

void add_missing_tangents(Mesh& mesh, const Texture& texture) {
  if (mesh.topology != Topology::triangles || mesh.normals.empty() || !mesh.tangents.empty()) return;
  const std::vector<glm::vec2> uvs = uvs_of(mesh, texture.uv_set);
  if (uvs.empty()) return;
  for (MorphTarget& target : mesh.morph_targets) target.tangents.clear();
  const std::size_t corner_count = mesh.corner_count();
  const glm::dmat2 image_from_uv(texture.image_from_uv[0], texture.image_from_uv[1]);

  const std::vector<std::uint32_t> welded = weld(mesh, uvs);
  std::vector<std::array<glm::vec3, 2>> sums(welded.size(), {glm::vec3(0), glm::vec3(0)});
  // The bitangent's sign, or 0 for a triangle with no area in the texture.
  std::vector<float> signs(corner_count / 3);
  for (std::size_t corner = 0; corner < corner_count; ++corner) {
    const std::size_t first = corner / 3 * 3;
    const std::uint32_t here = mesh.vertex_at(corner);
    glm::dmat2x3 edges;
    glm::dmat2 steps;
    for (glm::length_t i = 0; i < 2; ++i) {
      const std::uint32_t there = mesh.vertex_at(first + (corner + 1 + i) % 3);
      edges[i] = glm::dvec3(mesh.positions[there]) - glm::dvec3(mesh.positions[here]);
      steps[i] = image_from_uv * (glm::dvec2(uvs[there]) - glm::dvec2(uvs[here]));
    }
    // An image's v runs down, but a normal map's y runs up.
    if (corner == first) signs[corner / 3] = static_cast<float>(-glm::sign(glm::determinant(steps)));
    const double sign = signs[corner / 3];
    const glm::dvec3 normal = mesh.normals[here];
    const double cosine = glm::dot(unit_across(normal, edges[0]), unit_across(normal, edges[1]));
    const glm::dvec3 along_u = unit_across(normal, sign * (edges * glm::dvec2(-steps[1].y, steps[0].y)));
    sums[welded[here]][sign < 0 ? 1 : 0] += glm::vec3(std::acos(glm::clamp(cosine, -1.0, 1.0)) * along_u);
  }

  mesh.tangents.assign(welded.size(), glm::vec4(0));
  std::unordered_map<std::uint32_t, std::uint32_t> mirrored_copies;
  for (std::size_t corner = 0; corner < corner_count; ++corner) {
    const std::uint32_t vertex = mesh.vertex_at(corner);
    const float sign = signs[corner / 3];
    if (sign == 0 || mesh.tangents[vertex].w == sign) continue;
    std::uint32_t owner = vertex;
    if (mesh.tangents[vertex].w != 0) {
      const auto [copy, is_new] = mirrored_copies.try_emplace(vertex);
      if (is_new) copy->second = copy_vertex(mesh, vertex);
      owner = mesh.indices[corner] = copy->second;
    }
    mesh.tangents[owner] = {unit_across(mesh.normals[vertex], sums[welded[vertex]][sign < 0 ? 1 : 0]), sign};
  }
}

}  // namespace farol::io::gltf
