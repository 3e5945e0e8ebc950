#pragma once

#include <cstdint>

#include "farol/mesh.hpp"
#include "io/gltf/data/buffers.hpp"
#include "io/gltf/material/materials.hpp"

namespace farol::io::gltf {

/// How a node deforms its mesh. Skins and morph targets that it does not use are not read.
struct Deformation {
  std::uint32_t joint_count = 0;
  bool morphs = false;

  auto operator<=>(const Deformation&) const = default;
};

/// An estimate of the bytes that the primitive's mesh will take, from the counts that the accessors declare.
std::uint64_t decoded_bytes(const Document& document, Json primitive, Deformation deformation, bool needs_tangents);

/// Reads and validates a primitive. The mesh has no vertices if there is nothing to draw. Thread-safe.
Mesh read_primitive(Buffers& buffers, Json primitive, const UvSources& uv_sources, Deformation deformation);

}  // namespace farol::io::gltf
