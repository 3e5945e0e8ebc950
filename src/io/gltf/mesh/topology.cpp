#include "io/gltf/mesh/topology.hpp"

#include <algorithm>
#include <cstddef>

namespace farol::io::gltf {
namespace {

/// This is 0 for strips, fans and loops, whose shapes share vertices.
std::size_t corners_in_list(Mode mode) {
  if (mode == Mode::points) return 1;
  if (mode == Mode::lines) return 2;
  return mode == Mode::triangles ? 3 : 0;
}

}  // namespace

Topology topology_of(Mode mode) {
  if (mode == Mode::points) return Topology::points;
  return mode < Mode::triangles ? Topology::lines : Topology::triangles;
}

bool is_whole_list(Mode mode, std::uint64_t count) {
  const std::size_t corners = corners_in_list(mode);
  return corners > 0 && count % corners == 0;
}

std::vector<std::uint32_t> as_list(Mode mode, std::vector<std::uint32_t> indices) {
  if (const std::size_t corners = corners_in_list(mode); corners > 0) {
    indices.resize(indices.size() / corners * corners);
    return indices;
  }
  if (mode == Mode::line_loop && indices.size() > 1) indices.push_back(indices.front());

  std::vector<std::uint32_t> list;
  if (topology_of(mode) == Topology::lines) {
    for (std::size_t i = 0; i + 1 < indices.size(); ++i) list.insert(list.end(), {indices[i], indices[i + 1]});
    return list;
  }
  for (std::size_t i = 0; i + 2 < indices.size(); ++i) {
    if (mode == Mode::triangle_fan) {
      list.insert(list.end(), {indices[i + 1], indices[i + 2], indices[0]});
    } else {
      list.insert(list.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
    }
  }
  return list;
}

std::vector<std::uint32_t> compact(std::vector<std::uint32_t>& indices) {
  std::vector<std::uint32_t> used = indices;
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  for (std::uint32_t& index : indices) {
    index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
  }
  return used;
}

}  // namespace farol::io::gltf
