#include "io/gltf/scene/node_pose.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <utility>

#include "io/gltf/data/accessor.hpp"
#include "io/gltf/scene/origin.hpp"

namespace farol::io::gltf {
namespace {

void read_skin(Buffers& buffers, Json skin, NodePose& pose) {
  const Document& document = buffers.document();
  const Json joints = skin["joints"];
  require_at_most("joint count", joints.size(), Pose::max_joints);
  document.spend(2 * sizeof(glm::mat4) * joints.size());
  for (std::uint32_t i = 0; i < joints.size(); ++i) pose.joints.push_back(document.nodes.index(joints.at(i)));
  if (const Json reference = skin["inverseBindMatrices"]) {
    const Accessor matrices(buffers, reference, 16, 16);
    if (matrices.count() < joints.size()) {
      fail("its {} inverseBindMatrices are fewer than its {} joints", matrices.count(), joints.size());
    }
    document.spend(matrices.count() * sizeof(glm::mat4));
    pose.joint_from_bound = matrices.read<glm::mat4>();
  }
  pose.joint_from_bound.resize(joints.size(), glm::mat4(1));
}

std::uint32_t target_count(Json mesh) {
  const Json primitives = mesh["primitives"];
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < primitives.size(); ++i) count = std::max(count, primitives.at(i)["targets"].size());
  return count;
}

/// The pose with its rest weights. `world_from` gives the transform of `node` and of each of the pose's joints.
Pose skinning_pose(const NodePose& source, const MeshSpace& space, std::uint32_t node, const auto& world_from) {
  const glm::dmat4 mesh_from_world = glm::inverse(space.world_from_mesh(world_from(node)));
  Pose pose{.morph_weights = source.rest_weights};
  pose.mesh_from_bound.reserve(source.joints.size());
  for (std::size_t i = 0; i < source.joints.size(); ++i) {
    // In double precision, since large translations in these factors cancel.
    const glm::dmat4 joint_from_bound = glm::translate(glm::dmat4(source.joint_from_bound[i]), space.vertex_offset);
    pose.mesh_from_bound.emplace_back(mesh_from_world * glm::dmat4(world_from(source.joints[i])) * joint_from_bound);
  }
  return pose;
}

}  // namespace

glm::dmat4 MeshSpace::world_from_mesh(const glm::dmat4x3& world_from_node, const glm::dmat4& node_from_instance) const {
  // Joints alone place a skinned mesh, so any space will do for it. Its node's space is used where possible, because
  // that decides the winding and usually keeps the skinning matrices small.
  const bool singular = skinned && glm::determinant(glm::dmat3(world_from_node)) == 0;
  const glm::dmat4 node = singular ? glm::dmat4(1) : glm::dmat4(world_from_node);
  // A skinned mesh's node is often left at the file's origin, while its joints are out with the rest of the scene.
  const bool left_behind =
      skinned && scene_was_moved && glm::length(glm::dvec3(node * glm::dvec4(vertex_offset, 1))) > far_metres;
  const glm::dvec3 offset = left_behind ? glm::dvec3(glm::inverse(node)[3]) : vertex_offset;
  return glm::translate(node * node_from_instance, offset);
}

NodePose read_node_pose(Buffers& buffers, Animator& animator, const Nodes& nodes, std::uint32_t node) {
  const Document& document = buffers.document();
  const Json object = document.nodes[node];
  NodePose pose;
  if (const Json skin = object["skin"])
    document.skins.follow(skin, [&](Json found) { read_skin(buffers, found, pose); });

  const std::uint32_t mesh_index = nodes[node].mesh;
  document.meshes.read(mesh_index, [&](Json mesh) {
    const Json weights = object["weights"] ? object["weights"] : mesh["weights"];
    if (!weights && !animator.targets(document.nodes, node) && !animator.targets(document.meshes, mesh_index)) return;
    const std::uint32_t count = target_count(mesh);
    document.spend(count * sizeof(float));
    for (std::uint32_t i = 0; i < count; ++i) pose.rest_weights.push_back(weights.at(i).real(0));
  });
  const auto weight_count = static_cast<std::uint32_t>(pose.rest_weights.size());
  if (!object["weights"]) pose.mesh_weights = animator.variable(document.meshes, mesh_index, "weights", weight_count);
  pose.node_weights = animator.variable(document.nodes, node, "weights", weight_count);
  if (!pose.has_animated_weights() &&
      std::ranges::all_of(pose.rest_weights, [](float weight) { return weight == 0; })) {
    pose.rest_weights = {};
  }
  return pose;
}

PoseHandle add_pose(NodePose pose, const MeshSpace& space, std::uint32_t node, Nodes& nodes, Animator& animator,
                    Scene& scene) {
  if (pose.empty()) return {};
  const auto at_rest = [&](std::uint32_t index) { return nodes[index].rest.world_from_node; };
  const PoseHandle handle = require(scene.poses.add(skinning_pose(pose, space, node, at_rest)));
  const bool joints_move = std::ranges::any_of(pose.joints, [&](std::uint32_t joint) { return nodes[joint].moves; });
  if (!joints_move && !pose.has_animated_weights() && !nodes[node].moves) return handle;

  const std::uint32_t own = nodes.in_rig(node);
  for (std::uint32_t& joint : pose.joints) joint = nodes.in_rig(joint);
  Rig::Binding binding{.variables = {pose.mesh_weights, pose.node_weights}, .nodes = pose.joints};
  if (!pose.joints.empty()) binding.nodes.push_back(own);
  binding.apply = [pose = std::move(pose), space, own, handle](Scene& animated, const Moment& moment) {
    Pose now =
        skinning_pose(pose, space, own, [&](std::uint32_t index) { return moment.nodes[index].world_from_node; });
    moment.overlay(pose.mesh_weights, now.morph_weights.data());
    moment.overlay(pose.node_weights, now.morph_weights.data());
    return animated.poses.find(handle) ? animated.poses.set(handle, std::move(now)) : Status();
  };
  animator.rig().bindings.push_back(std::move(binding));
  return handle;
}

}  // namespace farol::io::gltf
