#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

#include "farol/mesh.hpp"
#include "io/gltf/buffers.hpp"
#include "io/gltf/materials.hpp"

namespace farol::io::gltf {

/// What bends a mesh away from its stored vertices.
struct Pose {
  Json morph_weights;                      ///< An array with a number for each target, or absent.
  std::vector<glm::mat4> mesh_from_bound;  ///< By joint; empty without a skin.
};

/// About how many bytes `read_primitive` will decode, from the counts that the accessors declare.
std::uint64_t decoded_bytes(const Document& document, Json primitive, const Pose& pose);

/// The primitive, posed and checked. It has no vertices if there is nothing to draw. Thread-safe.
Mesh read_primitive(Buffers& buffers, Json primitive, const UvSources& uv_sources, const Pose& pose);

}  // namespace farol::io::gltf
