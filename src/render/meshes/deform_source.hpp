#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "render/meshes/mesh_store.hpp"

namespace farol::render {

/// Where deform.wgsl finds a mesh's stored vertices, morph targets and skin, in 32-bit words.
struct DeformSource {
  struct Stream {
    std::uint32_t rest_place = 0;
    std::optional<std::uint32_t> starts_place;  ///< If a morph target changes it.
    std::uint32_t influences_per_vertex = 0;
  };

  std::array<std::optional<Stream>, vertex_streams.size()> streams;  ///< Those that a pose can change.
  std::uint32_t influences_place = 0;
};

/// Appends a mesh's data to `words`. Of its morph targets only the displacements that are not zero take room.
DeformSource append_deform_source(const Mesh& mesh, std::vector<std::uint32_t>& words);

}  // namespace farol::render
