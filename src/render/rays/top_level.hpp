#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "render/rays/casters.hpp"
#include "render/rays/mesh_trees.hpp"
#include "scene/bvh/wide_tree.hpp"

namespace farol::render {

/// The BVH's top level, over the objects. It is refitted when they move, and built again when they come or go.
class TopLevel {
 public:
  struct Inputs {
    const Casters& casters;
    const MeshTrees& trees;
    /// Fills in the members of an object's instance that describe its mask.
    std::function<void(std::uint32_t object, wgsl::BvhInstance&)> describe_mask;
  };

  explicit TopLevel(BlockPool& pool) : pool_(pool) {}

  Status sync(const Inputs& inputs, std::span<const CasterChange> changes);
  Status build(const Inputs& inputs);

  /// Of all the objects, in world space.
  [[nodiscard]] Bounds bounds() const { return nodes_.empty() ? Bounds() : nodes_[0].bounds(); }

 private:
  /// An object, or a subtree of its mesh's tree.
  struct Instance {
    std::uint32_t object = 0;
    std::uint32_t root_link = 0;
    Bounds mesh_box;  ///< Of a subtree. It is empty for a whole object.
  };
  struct Place {
    std::uint32_t node = 0;
    std::uint32_t child = 0;
  };

  void list_instances(const Inputs& inputs);
  /// Returns false if the tree has become too loose.
  bool refit(const Inputs& inputs, std::span<const CasterChange> changes);
  void write_node(std::uint32_t node);
  void write_instance(const Inputs& inputs, std::uint32_t instance);
  [[nodiscard]] std::uint32_t first_instance() const {
    return blocks_->first + static_cast<std::uint32_t>(nodes_.size());
  }
  [[nodiscard]] static Bounds world_box(const Casters& casters, const Instance& instance);

  BlockPool& pool_;
  BlockPool::Lease blocks_;          // The nodes, and then the instances.
  std::vector<Instance> instances_;  // Sorted by object.
  std::vector<WideNode> nodes_;
  std::vector<Place> instance_places_;
  std::vector<Place> node_places_;
  double size_when_built_ = 0;
  double size_ = 0;
};

}  // namespace farol::render
