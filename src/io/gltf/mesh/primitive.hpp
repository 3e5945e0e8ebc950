#pragma once

#include <cstdint>

#include "farol/mesh.hpp"
#include "io/gltf/data/buffers.hpp"
#include "io/gltf/material/materials.hpp"

namespace farol::io::gltf {

/// What a node bends its mesh with. Skins and morph targets that it does not use are not read.
struct Deformation {
  std::uint32_t joint_count = 0;
  bool morphs = false;

  auto operator<=>(const Deformation&) const = default;
};

/// About how many bytes its mesh will take, from the counts that the accessors declare.
std::uint64_t decoded_bytes(const Document& document, Json primitive, Deformation deformation, bool needs_tangents);

/// The primitive, checked. It has no vertices if there is nothing to draw. Thread-safe.
Mesh read_primitive(Buffers& buffers, Json primitive, const UvSources& uv_sources, Deformation deformation);

}  // namespace farol::io::gltf
