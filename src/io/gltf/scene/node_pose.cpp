#include "io/gltf/scene/node_pose.hpp"

#include <algorithm>
#include <utility>

#include "io/gltf/data/accessor.hpp"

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

}  // namespace

glm::dmat4 world_from_mesh(const glm::dmat4x3& world_from_node, bool skinned) {
  return skinned && glm::determinant(glm::dmat3(world_from_node)) == 0 ? glm::dmat4(1) : glm::dmat4(world_from_node);
}

NodePose read_node_pose(Buffers& buffers, Animator& animator, const Nodes& nodes, std::uint32_t node) {
  const Document& document = buffers.document();
  const Json object = document.nodes[node];
  NodePose pose;
  if (const Json skin = object["skin"])
    document.skins.follow(skin, [&](Json found) { read_skin(buffers, found, pose); });

  document.meshes.read(nodes[node].mesh, [&](Json mesh) {
    const Json weights = object["weights"] ? object["weights"] : mesh["weights"];
    if (!weights && !animator.targets(document.nodes, node)) return;
    const std::uint32_t count = target_count(mesh);
    document.spend(count * sizeof(float));
    for (std::uint32_t i = 0; i < count; ++i) pose.rest_weights.push_back(weights.at(i).real(0));
  });
  pose.weights =
      animator.variable(document.nodes, node, "weights", static_cast<std::uint32_t>(pose.rest_weights.size()));
  if (pose.weights.count == 0 && std::ranges::all_of(pose.rest_weights, [](float weight) { return weight == 0; })) {
    pose.rest_weights = {};
  }
  return pose;
}

PoseHandle add_pose(NodePose pose, std::uint32_t node, Nodes& nodes, Animator& animator, Scene& scene) {
  if (pose.empty()) return {};
  const PoseHandle handle = require(scene.poses.add(pose.with(nodes, node)));
  const bool joints_move = std::ranges::any_of(pose.joints, [&](std::uint32_t joint) { return nodes[joint].moves; });
  if (!joints_move && pose.weights.count == 0 && !nodes[node].moves) return handle;

  const std::uint32_t own = nodes.in_rig(node);
  for (std::uint32_t& joint : pose.joints) joint = nodes.in_rig(joint);
  Rig::Effect effect{.variables = {pose.weights}, .nodes = pose.joints};
  if (!pose.joints.empty()) effect.nodes.push_back(own);
  effect.apply = [pose = std::move(pose), own, handle](Scene& animated, const Moment& moment) {
    Pose now = pose.with(moment.nodes, own);
    moment.overlay(pose.weights, now.morph_weights.data());
    return animated.poses.find(handle) ? animated.poses.set(handle, std::move(now)) : Status();
  };
  animator.rig().effects.push_back(std::move(effect));
  return handle;
}

}  // namespace farol::io::gltf
