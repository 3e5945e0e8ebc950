#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "render/meshes/mesh_store.hpp"

namespace farol::render {

/// Where deform.wgsl finds a mesh's rest vertices, morph targets and skin, as offsets in 32-bit words.
struct DeformSource {
  struct Stream {
    std::uint32_t rest_offset = 0;
    std::optional<std::uint32_t> starts_offset;  ///< Set if a morph target changes this stream.
    std::uint32_t influences_per_vertex = 0;
  };

  std::array<std::optional<Stream>, vertex_streams.size()> streams;  ///< Those that a pose can change.
  std::uint32_t influences_offset = 0;
};

/// Appends a mesh's data to `words`. Morph targets are stored sparsely, without their zero displacements.
DeformSource append_deform_source(const Mesh& mesh, std::vector<std::uint32_t>& words);

}  // namespace farol::render
