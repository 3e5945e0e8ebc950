#include "io/gltf/objects.hpp"

#include <optional>
#include <utility>

#include "io/gltf/accessor.hpp"
#include "io/gltf/skin.hpp"

namespace farol::io::gltf {
namespace {

/// Joints alone place a skinned mesh, so any space will do. Its node's keeps numbers small and decides the winding.
glm::dmat4 world_from_mesh(const Node& node, bool skinned) {
  const glm::dmat4 world_from_node(node.world_from_node);
  return skinned && glm::determinant(world_from_node) == 0 ? glm::dmat4(1) : world_from_node;
}

Pose read_own_pose(Buffers& buffers, Json object, const Node& node, std::span<const Node> nodes) {
  Pose pose{.morph_weights = object["weights"]};
  if (const Json reference = object["skin"]) {
    pose.mesh_from_bound = buffers.document().skins.follow(reference, [&](Json skin) {
      return read_joints(buffers, skin, nodes, glm::inverse(world_from_mesh(node, true)));
    });
  }
  return pose;
}

Json instance_attributes(Json node) { return extension(node, "EXT_mesh_gpu_instancing")["attributes"]; }

std::uint32_t instance_count(const Document& document, Json node) {
  const std::vector<Json> attributes = instance_attributes(node).members();
  return attributes.empty() ? 1 : declared_count(document, attributes.front());
}

template <class Vector>
std::vector<Vector> instance_values(Buffers& buffers, Json node, std::string_view name, const Vector& fallback) {
  const std::uint32_t count = instance_count(buffers.document(), node);
  const Json reference = instance_attributes(node)[name];
  if (!reference) return std::vector<Vector>(count, fallback);
  const Accessor accessor(buffers, reference, Vector::length(), Vector::length());
  if (accessor.count() != count) fail("{} count {} differs from its {} instances", name, accessor.count(), count);
  return accessor.read<Vector>();
}

std::vector<glm::mat4> read_instances(Buffers& buffers, Json node, const glm::dmat4& world_from_node) {
  if (!instance_attributes(node)) return {world_from_node};
  const std::vector translations = instance_values(buffers, node, "TRANSLATION", glm::vec3(0));
  const std::vector rotations = instance_values(buffers, node, "ROTATION", glm::vec4(0, 0, 0, 1));
  const std::vector scales = instance_values(buffers, node, "SCALE", glm::vec3(1));
  std::vector<glm::mat4> world_from_instance(translations.size());
  for (std::size_t i = 0; i < translations.size(); ++i) {
    world_from_instance[i] = world_from_node * compose(translations[i], rotations[i], scales[i]);
  }
  return world_from_instance;
}

}  // namespace

Objects::Objects(Document& document, Buffers& buffers, Materials& materials, std::span<const Node> nodes)
    : document_(&document), buffers_(&buffers), nodes_(nodes) {
  std::vector<std::optional<std::size_t>> shared_models(document.meshes.size());
  std::uint64_t object_count = 0;
  for (std::uint32_t index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    if (!node.shown() || node.mesh == no_index) continue;
    Pose pose = document.nodes.read(index, [&](Json object) { return read_own_pose(buffers, object, node, nodes); });
    std::optional<std::size_t> own_model;
    std::optional<std::size_t>& model =
        pose.morph_weights || !pose.mesh_from_bound.empty() ? own_model : shared_models[node.mesh];
    if (!model) model = plan_model(node.mesh, std::move(pose), materials);
    if (models_[*model].job_count == 0) continue;

    placements_.push_back({index, *model});
    document.nodes.read(index, [&](Json object) {
      object_count += std::uint64_t{instance_count(document, object)} * models_[*model].job_count;
      require_at_most("object count", object_count, Object::max_count);
    });
  }
}

/// Calls `work` with the job's primitive, and names that in its failure.
template <class Work>
void Objects::work_on(const Job& job, const Work& work) const {
  const std::uint32_t mesh = models_[job.model].mesh;
  within([&] { return document_->meshes.describe(mesh) + ", primitive " + std::to_string(job.primitive); },
         [&] { work(document_->meshes[mesh]["primitives"].at(job.primitive)); });
}

std::size_t Objects::plan_model(std::uint32_t mesh, Pose pose, Materials& materials) {
  const std::uint32_t primitive_count = document_->meshes.read(mesh, [&](Json object) {
    if (!pose.morph_weights) pose.morph_weights = object["weights"];
    return object["primitives"].size();
  });
  require_at_most("primitive count", jobs_.size() + primitive_count, Mesh::max_count);
  document_->spend(std::uint64_t{primitive_count} * sizeof(Job));
  Model& model = models_.emplace_back(Model{.mesh = mesh, .pose = std::move(pose), .first_job = jobs_.size()});

  for (std::uint32_t index = 0; index < primitive_count; ++index) {
    Job job{.model = models_.size() - 1, .primitive = index};
    work_on(job, [&](Json primitive) {
      if (!primitive["attributes"]["POSITION"]) {
        document_->ignore("a primitive of " + document_->meshes.describe(mesh) + " that has no POSITION");
        return;
      }
      document_->spend(decoded_bytes(*document_, primitive, model.pose));
      job.material = materials.request(primitive["material"]);
      jobs_.push_back(job);
      ++model.job_count;
    });
  }
  return models_.size() - 1;
}

void Objects::decode(std::size_t job_index) {
  Job& job = jobs_[job_index];
  const Model& model = models_[job.model];
  work_on(job, [&](Json primitive) {
    job.mesh = read_primitive(*buffers_, primitive, job.material.uv_sources, model.pose);
  });
  job.mesh.name = name_of(document_->meshes[model.mesh]);
}

void Objects::finish(Scene& scene) {
  std::vector<MeshHandle> meshes(jobs_.size());
  for (std::size_t i = 0; i < jobs_.size(); ++i) {
    if (!jobs_[i].mesh.positions.empty()) meshes[i] = require(scene.meshes.add(std::move(jobs_[i].mesh)));
  }
  for (const Placement& placement : placements_) {
    const Model& model = models_[placement.model];
    const glm::dmat4 world_from_node = world_from_mesh(nodes_[placement.node], !model.pose.mesh_from_bound.empty());
    document_->nodes.read(placement.node, [&](Json node) {
      for (const glm::mat4& world_from_instance : read_instances(*buffers_, node, world_from_node)) {
        for (std::size_t i = model.first_job; i < model.first_job + model.job_count; ++i) {
          if (meshes[i]) require(scene.objects.add({meshes[i], jobs_[i].material.handle, world_from_instance}));
        }
      }
    });
  }
}

}  // namespace farol::io::gltf
