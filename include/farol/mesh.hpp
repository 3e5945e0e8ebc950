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

/// A skin weight: how much a vertex follows one joint of a `Pose`.
struct Influence {
  std::uint32_t joint = 0;
  float weight = 0;  ///< Not negative. A vertex's weights are normalised; if all are 0 it does not move.
};

/// What is added to a mesh's attributes at a weight of 1. Each is either empty or as long as the mesh's.
struct MorphTarget {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec3> tangents;
  std::vector<glm::vec2> uv0;
  std::vector<glm::vec2> uv1;
  std::vector<glm::vec4> colors;
  std::vector<glm::vec4> uv23;
};

/// Geometry in its own space, in metres. Front faces are wound counter-clockwise. Every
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
  std::vector<glm::vec4> uv23;         ///< A third set in xy, and a fourth in zw.
  std::vector<std::uint32_t> indices;  ///< Without them the vertices are taken in order.
  std::vector<Influence> influences;   ///< A skin: equally many for each vertex, those of vertex 0 first.
  std::vector<MorphTarget> morph_targets;
  /// Promises that its triangles are listed from back to front, and that sorting such objects by their centres is good
  /// enough. When blended, it then skips order-independent transparency, which particles seldom need.
  bool presorted = false;

  /// How many vertices a draw call takes: the index count, or the vertex count if there are no indices.
  [[nodiscard]] std::size_t corner_count() const { return indices.empty() ? positions.size() : indices.size(); }
  [[nodiscard]] std::uint32_t vertex_at(std::size_t corner) const {
    return indices.empty() ? static_cast<std::uint32_t>(corner) : indices[corner];
  }
  [[nodiscard]] bool deforms() const { return !influences.empty() || !morph_targets.empty(); }
  [[nodiscard]] std::span<const Influence> influences_on(std::size_t vertex) const {
    const std::size_t count = influences.size() / positions.size();
    return std::span(influences).subspan(vertex * count, count);
  }
};

using MeshHandle = Handle<Mesh>;

/// Deforms meshes: first by their morph targets, then by their skins. The renderer does that on the GPU when the pose
/// has changed, and keeps a copy of each mesh's vertices for each of its poses.
struct Pose {
  static constexpr std::string_view noun = "pose";
  static constexpr std::uint32_t max_count = 1U << 20;
  static constexpr std::uint32_t max_joints = 1U << 16;

  /// The skinning matrices: for each joint, its transform in mesh space times its inverse bind matrix. Without any,
  /// skinned meshes are drawn in their bind pose.
  std::vector<glm::mat4> mesh_from_bound;
  std::vector<float> morph_weights;  ///< One for each morph target. Missing ones are 0.
};

using PoseHandle = Handle<Pose>;

/// Refuses non-finite numbers and too many joints.
Status check(const Pose& pose);

/// The mesh as it is drawn in a pose, without skin and targets. Computed on the CPU, for picking or export.
Result<Mesh> posed(const Mesh& mesh, const Pose& pose);

/// Refuses attributes of unequal length, non-finite numbers and indices past the vertices.
Status check(const Mesh& mesh);
Status check_indices(std::span<const std::uint32_t> indices, std::size_t vertex_count);

/// The box around the mesh's positions. Costs a pass over them.
Bounds bounds_of(const Mesh& mesh);

}  // namespace farol
