#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "farol/bounds.hpp"
#include "farol/collection.hpp"

namespace farol {

enum class Topology : std::uint8_t { triangles, lines, points };

/// Geometry in its own space, in metres. Triangles face the side from which they turn counter-clockwise. Every
/// attribute but `positions` is either empty or as long as `positions`.
struct Mesh {
  static constexpr std::string_view noun = "mesh";
  static constexpr std::uint32_t max_count = 1U << 22;

  std::string name;
  Topology topology = Topology::triangles;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;      ///< Without them triangles are flat, and lines and points are unlit.
  std::vector<glm::vec4> tangents;     ///< w is the bitangent's sign. Without them they follow the texture's axes.
  std::vector<glm::vec2> uv0;          ///< Texture coordinates, from the image's top left corner.
  std::vector<glm::vec2> uv1;          ///< A second set.
  std::vector<glm::vec4> colors;       ///< Linear RGBA from 0 to 1; multiplies the base colour.
  std::vector<std::uint32_t> indices;  ///< Without them the vertices are taken in order.
};

using MeshHandle = Handle<Mesh>;

/// Refuses attributes of unequal length, non-finite numbers and indices past the vertices.
Status check(const Mesh& mesh);
Status check_indices(std::span<const std::uint32_t> indices, std::size_t vertex_count);

/// The box around the mesh's positions. Costs a pass over them.
Bounds bounds_of(const Mesh& mesh);

}  // namespace farol
