#pragma once
// Pure functions over a primitive's indices.

#include <cstdint>
#include <vector>

#include "farol/mesh.hpp"

namespace farol::io::gltf {

/// In the order of glTF's codes.
enum class Mode : std::uint8_t { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

Topology topology_of(Mode mode);

/// Whether this many vertices, taken in order, already form a list of whole points, lines or triangles.
bool is_whole_list(Mode mode, std::uint64_t count);

/// The indices of separate points, lines or triangles, all wound like the first. An incomplete last one is dropped.
std::vector<std::uint32_t> as_list(Mode mode, std::vector<std::uint32_t> indices);

/// Returns the vertices that `indices` use, in rising order, and renumbers the indices as places in that list.
std::vector<std::uint32_t> compact(std::vector<std::uint32_t>& indices);

}  // namespace farol::io::gltf
