#include "io/gltf/scene/objects.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "io/gltf/data/accessor.hpp"
#include "io/gltf/mesh/tangents.hpp"

namespace farol::io::gltf {
namespace {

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

std::vector<glm::dmat4> read_instances(Buffers& buffers, Json node) {
  if (!instance_attributes(node)) return {glm::dmat4(1)};
  const std::vector translations = instance_values(buffers, node, "TRANSLATION", glm::vec3(0));
  const std::vector rotations = instance_values(buffers, node, "ROTATION", glm::vec4(0, 0, 0, 1));
  const std::vector scales = instance_values(buffers, node, "SCALE", glm::vec3(1));
  std::vector<glm::dmat4> node_from_instance(translations.size());
  for (std::size_t i = 0; i < translations.size(); ++i) {
    node_from_instance[i] = compose(translations[i], rotations[i], scales[i]);
  }
  return node_from_instance;
}

/// An object of a node that moves. While it is hidden it has no mesh.
struct MovingObject {
  ObjectHandle handle;
  MeshHandle mesh;
  glm::dmat4 node_from_instance;
};

Rig::Binding bind_to_node(std::vector<MovingObject> objects, std::uint32_t rig_node, const MeshSpace& space) {
  return {.nodes = {rig_node},
          .apply = [objects = std::move(objects), rig_node, space](Scene& scene, const Moment& moment) -> Status {
            const NodeState& node = moment.nodes[rig_node];
            for (const auto& [handle, mesh, node_from_instance] : objects) {
              const Object* found = scene.objects.find(handle);
              if (!found) continue;
              Object object = *found;
              object.mesh = node.visible ? mesh : MeshHandle();
              object.world_from_mesh = space.world_from_mesh(node.world_from_node, node_from_instance);
              if (Status valid = scene.objects.set(handle, object); !valid) return valid;
            }
            return {};
          }};
}

}  // namespace

Objects::Objects(Document& document, Buffers& buffers, Materials& materials, Nodes& nodes, Animator& animator)
    : document_(&document), buffers_(&buffers), nodes_(&nodes), animator_(&animator) {
  std::map<std::pair<std::uint32_t, Deformation>, std::size_t> planned;
  std::uint64_t object_count = 0;
  for (std::uint32_t index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    if (!node.shown() || node.mesh == no_index) continue;
    NodePose pose = document.nodes.read(index, [&](Json) { return read_node_pose(buffers, animator, nodes, index); });
    const Deformation deformation{static_cast<std::uint32_t>(pose.joints.size()), !pose.rest_weights.empty()};
    const auto [found, is_new] = planned.try_emplace({node.mesh, deformation});
    if (is_new) found->second = plan_model(node.mesh, deformation, materials);
    const std::size_t model = found->second;
    if (models_[model].job_count == 0) continue;

    placements_.push_back({index, model, std::move(pose)});
    document.nodes.read(index, [&](Json object) {
      object_count += std::uint64_t{instance_count(document, object)} * models_[model].job_count;
      require_at_most("object count", object_count, Object::max_count);
      if (deformation != Deformation()) document.spend(models_[model].copy_bytes);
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

std::size_t Objects::plan_model(std::uint32_t mesh, Deformation deformation, Materials& materials) {
  const std::uint32_t primitive_count =
      document_->meshes.read(mesh, [](Json object) { return object["primitives"].size(); });
  require_at_most("primitive count", jobs_.size() + primitive_count, Mesh::max_count);
  document_->spend(std::uint64_t{primitive_count} * sizeof(Job));
  Model& model = models_.emplace_back(Model{.mesh = mesh, .deformation = deformation, .first_job = jobs_.size()});

  for (std::uint32_t index = 0; index < primitive_count; ++index) {
    Job job{.model = models_.size() - 1, .primitive = index};
    work_on(job, [&](Json primitive) {
      if (!primitive["attributes"]["POSITION"]) {
        document_->ignore("a primitive of " + document_->meshes.describe(mesh) + " that has no POSITION");
        return;
      }
      job.material = materials.request(primitive);
      const bool needs_tangents = job.material.tangent_texture.has_value();
      document_->spend(decoded_bytes(*document_, primitive, model.deformation, needs_tangents));
      jobs_.push_back(job);
      ++model.job_count;
      model.copy_bytes += decoded_bytes(*document_, primitive, {}, needs_tangents);
    });
  }
  return models_.size() - 1;
}

void Objects::decode(std::size_t job_index) {
  Job& job = jobs_[job_index];
  const Model& model = models_[job.model];
  work_on(job, [&](Json primitive) {
    job.mesh = read_primitive(*buffers_, primitive, job.material.uv_sources, model.deformation);
  });
  if (job.material.tangent_texture) add_missing_tangents(job.mesh, *job.material.tangent_texture);
  job.bounds = bounds_of(job.mesh);
  job.mesh.name = name_of(document_->meshes[model.mesh]);
}

Bounds Objects::bounds_of_model(const Model& model) const {
  Bounds bounds;
  for (const Job& job : std::span(jobs_).subspan(model.first_job, model.job_count)) bounds.include(job.bounds);
  return bounds;
}

/// For a skinned mesh this is approximate: the main joint of its first vertex stands in for all the joints.
glm::dmat4 Objects::world_from_vertices(const Placement& placement, const NodeTransforms& world_from) const {
  const Mesh& mesh = jobs_[models_[placement.model].first_job].mesh;
  if (mesh.influences.empty()) return {world_from(placement.node)};
  const std::uint32_t joint = std::ranges::max(mesh.influences_on(0), {}, &Influence::weight).joint;
  return glm::dmat4(world_from(placement.pose.joints[joint])) * glm::dmat4(placement.pose.joint_from_bound[joint]);
}

std::vector<Sphere> Objects::bounding_spheres(const NodeTransforms& world_from) const {
  std::vector<Sphere> spheres;
  for (const Placement& placement : placements_) {
    const Bounds bounds = bounds_of_model(models_[placement.model]);
    if (bounds.empty()) continue;
    const glm::dmat4 world_from_node = world_from_vertices(placement, world_from);
    document_->nodes.read(placement.node, [&](Json node) {
      for (const glm::dmat4& node_from_instance : read_instances(*buffers_, node)) {
        spheres.push_back(sphere_around(bounds, world_from_node * node_from_instance));
      }
    });
  }
  return spheres;
}

void Objects::recenter_meshes(const NodeTransforms& world_from, glm::dvec3 origin) {
  for (const Placement& placement : placements_) {
    Model& model = models_[placement.model];
    if (model.vertex_offset != glm::dvec3(0)) continue;
    const glm::vec3 offset = vertex_offset(bounds_of_model(model), world_from_vertices(placement, world_from), origin);
    if (offset == glm::vec3(0)) continue;
    model.vertex_offset = offset;
    for (Job& job : std::span(jobs_).subspan(model.first_job, model.job_count)) {
      for (glm::vec3& position : job.mesh.positions) position -= offset;
    }
  }
}

void Objects::finish(Scene& scene) {
  std::vector<MeshHandle> meshes(jobs_.size());
  for (std::size_t i = 0; i < jobs_.size(); ++i) {
    if (!jobs_[i].mesh.positions.empty()) meshes[i] = require(scene.meshes.add(std::move(jobs_[i].mesh)));
  }
  for (Placement& placement : placements_) {
    document_->nodes.read(placement.node, [&](Json) { place(placement, meshes, scene); });
  }
}

void Objects::place(Placement& placement, const std::vector<MeshHandle>& meshes, Scene& scene) {
  const Model& model = models_[placement.model];
  const Node& node = (*nodes_)[placement.node];
  const MeshSpace space{.vertex_offset = model.vertex_offset,
                        .skinned = model.deformation.joint_count > 0,
                        .scene_was_moved = scene.origin != glm::dvec3(0)};
  const PoseHandle pose = add_pose(std::move(placement.pose), space, placement.node, *nodes_, *animator_, scene);
  std::vector<MovingObject> objects;
  for (const glm::dmat4& node_from_instance : read_instances(*buffers_, document_->nodes[placement.node])) {
    for (std::size_t i = model.first_job; i < model.first_job + model.job_count; ++i) {
      if (!meshes[i]) continue;
      const ObjectHandle handle = require(
          scene.objects.add({.mesh = node.rest.visible ? meshes[i] : MeshHandle(),
                             .material = jobs_[i].material.handle,
                             .world_from_mesh = space.world_from_mesh(node.rest.world_from_node, node_from_instance),
                             .pose = pose}));
      if (node.moves) objects.push_back({handle, meshes[i], node_from_instance});
    }
  }
  if (node.moves) animator_->rig().bindings.push_back(bind_to_node(std::move(objects), node.rig_node, space));
}

}  // namespace farol::io::gltf
