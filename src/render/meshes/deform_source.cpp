#include "render/meshes/deform_source.hpp"

#include <bit>

namespace farol::render {
namespace {

std::uint32_t end_of(const std::vector<std::uint32_t>& words) { return static_cast<std::uint32_t>(words.size()); }

template <class Vector>
void append(std::vector<std::uint32_t>& words, const Vector& value, glm::length_t components) {
  for (glm::length_t i = 0; i < components; ++i) {
    words.push_back(i < Vector::length() ? std::bit_cast<std::uint32_t>(value[i]) : 0);
  }
}

template <class Vector, class Displacement>
std::optional<DeformSource::Stream> append_stream(std::vector<std::uint32_t>& words, const Mesh& mesh,
                                                  const std::vector<Vector>& rest,
                                                  std::vector<Displacement> MorphTarget::* attribute,
                                                  bool follows_joints) {
  std::vector<std::uint32_t> targets;
  for (std::uint32_t index = 0; index < mesh.morph_targets.size(); ++index) {
    if (!(mesh.morph_targets[index].*attribute).empty()) targets.push_back(index);
  }
  const auto influences_per_vertex = static_cast<std::uint32_t>(follows_joints ? mesh.influences_on(0).size() : 0);
  if (rest.empty() || (targets.empty() && influences_per_vertex == 0)) return {};

  DeformSource::Stream stream{.rest_offset = end_of(words), .influences_per_vertex = influences_per_vertex};
  for (const Vector& value : rest) append(words, value, Vector::length());
  if (targets.empty()) return stream;

  const std::size_t starts = words.size();
  stream.starts_offset = end_of(words);
  words.resize(starts + rest.size() + 1);
  for (std::size_t vertex = 0; vertex < rest.size(); ++vertex) {
    words[starts + vertex] = end_of(words);
    for (const std::uint32_t target : targets) {
      const Displacement& displacement = (mesh.morph_targets[target].*attribute)[vertex];
      if (displacement == Displacement(0)) continue;
      words.push_back(target);
      append(words, displacement, Vector::length());
    }
  }
  words[starts + rest.size()] = end_of(words);
  return stream;
}

}  // namespace

DeformSource append_deform_source(const Mesh& mesh, std::vector<std::uint32_t>& words) {
  const DeformSource source{.streams = {append_stream(words, mesh, mesh.positions, &MorphTarget::positions, true),
                                        append_stream(words, mesh, mesh.normals, &MorphTarget::normals, true),
                                        append_stream(words, mesh, mesh.tangents, &MorphTarget::tangents, true),
                                        append_stream(words, mesh, mesh.uv0, &MorphTarget::uv0, false),
                                        append_stream(words, mesh, mesh.uv1, &MorphTarget::uv1, false),
                                        append_stream(words, mesh, mesh.colors, &MorphTarget::colors, false),
                                        append_stream(words, mesh, mesh.uv23, &MorphTarget::uv23, false)},
                            .influences_offset = end_of(words)};
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    double total_weight = 0;
    for (const Influence& influence : mesh.influences_on(vertex)) total_weight += influence.weight;
    for (const auto [joint, weight] : mesh.influences_on(vertex)) {
      const auto share = static_cast<float>(weight == 0 ? 0 : weight / total_weight);
      words.insert(words.end(), {joint, std::bit_cast<std::uint32_t>(share)});
    }
  }
  return source;
}

}  // namespace farol::render
