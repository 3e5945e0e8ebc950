// 1. Read the indices, from Draco or an accessor, and make them a list.
// 2. Where they use only a part of the vertices, as when primitives share arrays, select that part.
// 3. Read the attributes, their morph targets and the skin.
// 4. Bring normals, tangents and colours into their ranges.

#include "io/gltf/mesh/primitive.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "io/gltf/data/accessor.hpp"
#include "io/gltf/mesh/topology.hpp"

namespace farol::io::gltf {
namespace {

Mode read_mode(Json primitive) {
  const std::uint32_t code = primitive["mode"].whole(static_cast<std::uint32_t>(Mode::triangles));
  require_at_most("mode", code, static_cast<std::uint32_t>(Mode::triangle_fan));
  return static_cast<Mode>(code);
}

Json draco_extension(Json primitive) { return extension(primitive, "KHR_draco_mesh_compression"); }

struct DeclaredCounts {
  std::uint64_t vertices = 0;
  std::uint64_t indices = 0;
};

DeclaredCounts declared_counts(const Document& document, Json primitive) {
  const std::uint64_t vertices = declared_count(document, primitive["attributes"]["POSITION"]);
  const Json indices = primitive["indices"];
  return {vertices, indices ? declared_count(document, indices) : vertices};
}

class PrimitiveReader {
 public:
  PrimitiveReader(Buffers& buffers, Json primitive) : buffers_(&buffers), primitive_(primitive) {
    if (const Json compressed = draco_extension(primitive)) {
      // Encoders split and merge vertices, so the declared counts are a guide and not exact.
      const DeclaredCounts declared = declared_counts(buffers.document(), primitive);
      draco_ = decode_draco(buffers.view(compressed["bufferView"]), declared.vertices + declared.indices);
      draco_ids_ = compressed["attributes"];
    }
    vertex_count_ = within([] { return "POSITION"; }, [&] { return base_accessor("POSITION", 3, 3).count(); });
  }

  /// A mesh that has only its topology and indices, or nothing if the primitive draws nothing.
  std::optional<Mesh> read_shape() {
    const Mode mode = draco_ ? Mode::triangles : read_mode(primitive_);
    Mesh mesh{.topology = topology_of(mode)};
    if (draco_) {
      mesh.indices = std::move(draco_->indices);
    } else if (const Json reference = primitive_["indices"]) {
      mesh.indices = Accessor(*buffers_, reference, 1, 1).read_indices();
    } else if (is_whole_list(mode, vertex_count_)) {
      return mesh;
    } else {
      mesh.indices.resize(vertex_count_);
      std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    }
    require(check_indices(mesh.indices, vertex_count_));
    const bool uses_part = mesh.indices.size() < vertex_count_;
    mesh.indices = as_list(mode, std::move(mesh.indices));
    if (mesh.indices.empty()) return std::nullopt;
    if (uses_part) selection_ = compact(mesh.indices);
    return mesh;
  }

  [[nodiscard]] bool has(std::string_view name) const { return static_cast<bool>(primitive_["attributes"][name]); }

  /// Empty if the primitive lacks it. Elements may have as few as `fewest` components; the rest are 1.
  template <class Vector>
  std::vector<Vector> attribute(std::string_view name, std::uint32_t fewest = Vector::length()) {
    if (!has(name)) return {};
    return within([&] { return name; },
                  [&] { return select(base_accessor(name, fewest, Vector::length()), Vector(1)); });
  }

  /// Empty if the target or the primitive lacks it. Colour displacements may leave out alpha.
  template <class Vector>
  std::vector<Vector> displacements(Json target, std::string_view name) {
    if (!has(name) || !target[name]) return {};
    return within(
        [&] { return name; },
        [&] { return select({*buffers_, target[name], std::min(Vector::length(), 3), Vector::length()}, Vector(0)); });
  }

 private:
  Accessor base_accessor(std::string_view name, std::uint32_t fewest, std::uint32_t most) {
    const Json reference = primitive_["attributes"][name];
    const Json id = draco_ids_[name];
    if (!draco_ || !id) return {*buffers_, reference, fewest, most};
    const auto found = draco_->attributes.find(id.whole());
    if (found == draco_->attributes.end()) fail("its Draco data has no attribute {}", id.whole());
    return {buffers_->document(), reference, fewest, most, found->second};
  }

  template <class Vector>
  [[nodiscard]] std::vector<Vector> select(const Accessor& accessor, const Vector& fill) const {
    if (accessor.count() != vertex_count_) {
      fail("count {} differs from its {} vertices", accessor.count(), vertex_count_);
    }
    return accessor.read(selection_, fill);
  }

  Buffers* buffers_;
  Json primitive_;
  std::optional<DracoMesh> draco_;
  Json draco_ids_;
  std::uint32_t vertex_count_ = 0;
  std::vector<std::uint32_t> selection_;
};

std::vector<Influence> read_influences(PrimitiveReader& reader, std::size_t vertex_count, std::uint32_t joint_count) {
  std::size_t set_count = 0;
  while (reader.has("JOINTS_" + std::to_string(set_count))) ++set_count;
  std::vector<Influence> influences(vertex_count * set_count * 4);
  for (std::size_t set = 0; set < set_count; ++set) {
    const std::vector joints = reader.attribute<glm::vec4>("JOINTS_" + std::to_string(set));
    const std::vector weights = reader.attribute<glm::vec4>("WEIGHTS_" + std::to_string(set));
    if (weights.empty()) fail("JOINTS_{} has no WEIGHTS_{}", set, set);
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
      for (glm::length_t i = 0; i < 4; ++i) {
        const float joint = joints[vertex][i];
        // Exporters that make weights sum to 1 leave some a rounding error below 0.
        const float weight = std::max(weights[vertex][i], 0.0F);
        if (weight == 0) continue;
        if (!(joint >= 0 && joint < static_cast<float>(joint_count))) {
          fail("vertex {}: joint {} is past its skin's {} joints", vertex, joint, joint_count);
        }
        influences[(vertex * set_count + set) * 4 + i] = {static_cast<std::uint32_t>(joint), weight};
      }
    }
  }
  return influences;
}

std::string uv_name(std::uint32_t set) { return "TEXCOORD_" + std::to_string(set); }

/// Packs the third and fourth UV sets together. `read` returns a set by its name, and either set may be absent.
std::vector<glm::vec4> read_uv23(const UvSources& uv_sources, const auto& read) {
  const std::vector<glm::vec2> third = read(uv_name(uv_sources[2]));
  const std::vector<glm::vec2> fourth = read(uv_name(uv_sources[3]));
  std::vector<glm::vec4> both(std::max(third.size(), fourth.size()));
  for (std::size_t i = 0; i < both.size(); ++i)
    both[i] = {third.empty() ? glm::vec2(0) : third[i], fourth.empty() ? glm::vec2(0) : fourth[i]};
  return both;
}

MorphTarget read_target(PrimitiveReader& reader, Json target, const UvSources& uv_sources) {
  return {
      reader.displacements<glm::vec3>(target, "POSITION"),
      reader.displacements<glm::vec3>(target, "NORMAL"),
      reader.has("NORMAL") ? reader.displacements<glm::vec3>(target, "TANGENT") : std::vector<glm::vec3>(),
      reader.displacements<glm::vec2>(target, uv_name(uv_sources[0])),
      reader.displacements<glm::vec2>(target, uv_name(uv_sources[1])),
      reader.displacements<glm::vec4>(target, "COLOR_0"),
      read_uv23(uv_sources, [&](const std::string& name) { return reader.displacements<glm::vec2>(target, name); })};
}

glm::vec3 unit_or(glm::dvec3 vector, glm::vec3 fallback) {
  return vector == glm::dvec3(0) ? fallback : glm::vec3(glm::normalize(vector));
}

/// A zero normal, which some exporters write, is replaced by the normal of a triangle that uses the vertex.
void normalize_normals(Mesh& mesh) {
  constexpr glm::vec3 none(0);
  for (glm::vec3& normal : mesh.normals) normal = unit_or(normal, none);
  if (std::ranges::count(mesh.normals, none) == 0) return;

  const auto position = [&](std::size_t corner) { return glm::dvec3(mesh.positions[mesh.vertex_at(corner)]); };
  for (std::size_t corner = 0; mesh.topology == Topology::triangles && corner < mesh.corner_count(); ++corner) {
    glm::vec3& normal = mesh.normals[mesh.vertex_at(corner)];
    if (normal != none) continue;
    const std::size_t first = corner / 3 * 3;
    normal = unit_or(glm::cross(position(first + 1) - position(first), position(first + 2) - position(first)), none);
  }
  std::ranges::replace(mesh.normals, none, glm::vec3(0, 0, 1));
}

}  // namespace

std::uint64_t decoded_bytes(const Document& document, Json primitive, Deformation deformation, bool needs_tangents) {
  const auto [vertices, indices] = declared_counts(document, primitive);
  const bool draco = static_cast<bool>(draco_extension(primitive));
  const std::uint64_t vertices_read = draco ? vertices : std::min(vertices, indices);
  const std::uint64_t listed_indices = is_whole_list(read_mode(primitive), indices) ? indices : 3 * indices;
  std::uint64_t array_count = primitive["attributes"].members().size();
  if (needs_tangents && !primitive["attributes"]["TANGENT"]) ++array_count;
  const Json targets = deformation.morphs ? primitive["targets"] : Json();
  for (std::uint32_t i = 0; i < targets.size(); ++i) array_count += targets.at(i).members().size();
  return array_count * vertices_read * sizeof(glm::vec4) + listed_indices * sizeof(std::uint32_t) +
         targets.size() * sizeof(MorphTarget);
}

Mesh read_primitive(Buffers& buffers, Json primitive, const UvSources& uv_sources, Deformation deformation) {
  PrimitiveReader reader(buffers, primitive);
  std::optional<Mesh> shape = reader.read_shape();
  if (!shape) return {};
  Mesh mesh = *std::move(shape);

  mesh.positions = reader.attribute<glm::vec3>("POSITION");
  mesh.normals = reader.attribute<glm::vec3>("NORMAL");
  if (!mesh.normals.empty()) mesh.tangents = reader.attribute<glm::vec4>("TANGENT");
  mesh.uv0 = reader.attribute<glm::vec2>(uv_name(uv_sources[0]));
  mesh.uv1 = reader.attribute<glm::vec2>(uv_name(uv_sources[1]));
  mesh.uv23 = read_uv23(uv_sources, [&](const std::string& name) { return reader.attribute<glm::vec2>(name); });
  mesh.colors = reader.attribute<glm::vec4>("COLOR_0", 3);
  if (deformation.joint_count > 0)
    mesh.influences = read_influences(reader, mesh.positions.size(), deformation.joint_count);
  const Table targets(deformation.morphs ? primitive["targets"] : Json(), "morph target");
  for (std::uint32_t i = 0; i < targets.size(); ++i) {
    mesh.morph_targets.push_back(targets.read(i, [&](Json target) { return read_target(reader, target, uv_sources); }));
  }
  require(check(mesh));

  normalize_normals(mesh);
  for (glm::vec4& tangent : mesh.tangents) tangent = {unit_or(tangent, {1, 0, 0}), tangent.w < 0 ? -1 : 1};
  for (glm::vec4& color : mesh.colors) color = glm::clamp(color, 0.0F, 1.0F);
  return mesh;
}

}  // namespace farol::io::gltf
