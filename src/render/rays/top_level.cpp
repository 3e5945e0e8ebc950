// Files often have one mesh for each material, and those overlap throughout a building. So the largest are opened, and
// their subtrees go into the top level as instances of their own (Benthin, Woop, Wald and Áfra, "Improved Two-Level
// BVHs using Partial Re-Braiding", 2017).

#include "render/rays/top_level.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

#include "render/rays/node_packing.hpp"

namespace farol::render {
namespace {

// Opening adds an instance for every so many blocks of the meshes' trees, up to a limit.
constexpr std::size_t blocks_per_extra_instance = 32;
constexpr std::size_t max_extra_instances = 8192;
// A refitted tree is only slower, never wrong, so it is built again only once its nodes have grown by this factor.
constexpr double max_growth = 1.25;
// Beyond this, in metres, a box's area overflows.
constexpr float farthest = 1e18F;

double size_of(const WideNode& node) { return std::sqrt(half_area(node.bounds())); }

/// An object that is flattened by a scale of 0 still casts a shadow, so it is given a hair of thickness.
glm::mat3 invert(glm::dmat3 world_from_mesh) {
  for (glm::length_t axis = 0; axis < 3; ++axis) {
    const glm::dvec3 normal = glm::cross(world_from_mesh[(axis + 1) % 3], world_from_mesh[(axis + 2) % 3]);
    const double area = glm::length(normal);
    if (area == 0) continue;
    const double hair = 1e-6 * std::sqrt(area);
    if (glm::length(world_from_mesh[axis]) < hair) world_from_mesh[axis] = normal * (hair / area);
  }
  return glm::determinant(world_from_mesh) == 0 ? glm::mat3(0) : glm::mat3(glm::inverse(world_from_mesh));
}

}  // namespace

Bounds TopLevel::world_box(const Casters& casters, const Instance& instance) {
  const glm::mat4& world_from_mesh = casters.all()[instance.object].world_from_mesh;
  const Bounds box = instance.mesh_box.empty() ? casters.world_boxes()[instance.object]
                                               : instance.mesh_box.transformed(world_from_mesh);
  // Where the translation cancels the mesh's own coordinates, rounding is far coarser than the result suggests.
  const glm::vec3 rounding = 3e-7F * glm::abs(glm::vec3(world_from_mesh[3]));
  return {glm::min(glm::max(glm::vec3(-farthest), box.low - rounding), farthest),
          glm::max(glm::min(glm::vec3(farthest), box.high + rounding), -farthest)};
}

Status TopLevel::sync(const Inputs& inputs, std::span<const CasterChange> changes) {
  if (std::ranges::none_of(changes, &CasterChange::has_new_mesh) && refit(inputs, changes)) return {};
  return build(inputs);
}

void TopLevel::list_instances(const Inputs& inputs) {
  instances_.clear();
  std::priority_queue<std::pair<float, std::size_t>> by_area;
  const auto offer = [&](std::size_t i) {
    const Instance& instance = instances_[i];
    // Only the GPU has the boxes of a posed mesh.
    if ((instance.root_link & wgsl::BVH_QUAD_LINK) != 0 || inputs.casters.all()[instance.object].pose) return;
    by_area.emplace(half_area(world_box(inputs.casters, instance)), i);
  };
  std::vector<bool> is_counted;
  std::size_t block_count = 0;
  for (std::uint32_t object = 0; object < inputs.casters.all().size(); ++object) {
    const Caster& caster = inputs.casters.all()[object];
    if (!caster.mesh) continue;
    const PlacedBvh& tree = inputs.trees.of(caster);
    instances_.push_back({object, tree.root_link()});
    offer(instances_.size() - 1);
    is_counted.resize(std::max<std::size_t>(is_counted.size(), caster.mesh.index + 1));
    if (!is_counted[caster.mesh.index]) block_count += tree.blocks->count;
    is_counted[caster.mesh.index] = true;
  }
  if (instances_.size() < 2) return;

  const std::size_t wanted = instances_.size() + std::min(block_count / blocks_per_extra_instance, max_extra_instances);
  while (!by_area.empty() && instances_.size() + WideNode::width - 1 <= wanted) {
    const std::size_t opened = by_area.top().second;
    by_area.pop();
    const auto node = pool_.get<wgsl::BvhNode>(instances_[opened].root_link);
    for (glm::length_t child = 0; child < 4 && node.links[child] != 0; ++child) {
      const Instance part{instances_[opened].object, node.links[child], child_box(node, child)};
      if (child == 0) instances_[opened] = part;
      if (child > 0) instances_.push_back(part);
      offer(child == 0 ? opened : instances_.size() - 1);
    }
  }
  std::ranges::sort(instances_, {},
                    [](const Instance& instance) { return std::pair(instance.object, instance.root_link); });
}

Status TopLevel::build(const Inputs& inputs) {
  list_instances(inputs);
  std::vector<TreeLeaf> leaves(instances_.size());
  for (std::uint32_t i = 0; i < leaves.size(); ++i) leaves[i] = {world_box(inputs.casters, instances_[i]), i};
  nodes_ = build_wide_tree(std::move(leaves), wgsl::BVH_TOP_LEVELS);

  blocks_.reset();
  Result<BlockPool::Lease> blocks = pool_.take(nodes_.size() + instances_.size());
  if (!blocks) return blocks.error();
  blocks_ = *std::move(blocks);
  pool_.set(0, wgsl::BvhNode{.links = {nodes_.empty() ? 0 : blocks_->first, 0, 0, 0}});
  instance_places_.resize(instances_.size());
  node_places_.resize(nodes_.size());
  size_ = 0;
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
    for (std::uint32_t child = 0; child < nodes_[node].child_count; ++child) {
      const std::uint32_t index = nodes_[node].children[child];
      ((index & WideNode::item_bit) != 0 ? instance_places_ : node_places_)[index & ~WideNode::item_bit] = {node,
                                                                                                            child};
    }
    size_ += size_of(nodes_[node]);
    write_node(node);
  }
  size_when_built_ = size_;
  for (std::uint32_t instance = 0; instance < instances_.size(); ++instance) write_instance(inputs, instance);
  return {};
}

bool TopLevel::refit(const Inputs& inputs, std::span<const CasterChange> changes) {
  std::vector<bool> is_changed(nodes_.size());
  const auto set_box = [&](Place place, const Bounds& box) {
    if (!is_changed[place.node]) size_ -= size_of(nodes_[place.node]);
    is_changed[place.node] = true;
    nodes_[place.node].boxes[place.child] = box;
  };
  std::vector<SlotRange> changed_instances;
  auto next = instances_.begin();
  for (const CasterChange& change : changes) {
    next = std::ranges::lower_bound(next, instances_.end(), change.object, {}, &Instance::object);
    for (; next != instances_.end() && next->object == change.object; ++next) {
      const auto instance = static_cast<std::uint32_t>(next - instances_.begin());
      set_box(instance_places_[instance], world_box(inputs.casters, *next));
      changed_instances.push_back({instance, 1});
    }
  }
  std::vector<SlotRange> changed_nodes;
  for (auto node = static_cast<std::uint32_t>(nodes_.size()); node-- > 0;) {
    if (!is_changed[node]) continue;
    size_ += size_of(nodes_[node]);
    if (node > 0) set_box(node_places_[node], nodes_[node].bounds());
    changed_nodes.push_back({node, 1});
  }
  if (size_ > max_growth * size_when_built_) return false;

  // Packing a block takes about as long as copying this many bytes.
  constexpr std::uint32_t gap = gpu::write_cost_bytes / 512;
  std::ranges::reverse(changed_nodes);
  for (const SlotRange range : bridge_gaps(changed_nodes, gap)) {
    for (std::uint32_t node = range.first; node < range.end(); ++node) write_node(node);
  }
  for (const SlotRange range : bridge_gaps(changed_instances, gap)) {
    for (std::uint32_t instance = range.first; instance < range.end(); ++instance) write_instance(inputs, instance);
  }
  return true;
}

void TopLevel::write_node(std::uint32_t node) {
  pool_.set(blocks_->first + node, pack_node(nodes_[node], blocks_->first, wgsl::BVH_INSTANCE_LINK | first_instance()));
}

void TopLevel::write_instance(const Inputs& inputs, std::uint32_t instance) {
  const std::uint32_t object = instances_[instance].object;
  const Caster& caster = inputs.casters.all()[object];
  const glm::mat3 rows = glm::transpose(invert(glm::dmat3(caster.world_from_mesh)));
  const glm::vec3 position(caster.world_from_mesh[3]);
  wgsl::BvhInstance record{
      .rows = {glm::vec4(rows[0], position.x), glm::vec4(rows[1], position.y), glm::vec4(rows[2], position.z)},
      .root_link = instances_[instance].root_link,
      .bits = rows == glm::mat3(0) ? 0 : caster.layers | caster.glow_bits};
  if (caster.mask) inputs.describe_mask(object, record);
  pool_.set(first_instance() + instance, record);
}

}  // namespace farol::render
