#pragma once

#include <cstdint>

#include "gpu/steps.hpp"
#include "lights/store/light_store.hpp"
#include "lights/tree/radix_sort.hpp"

namespace farol::lights {

/// Orders a store's lights and keeps a tree over them, all on the GPU: see tree_build.wgsl.
class LightTree {
 public:
  LightTree(gpu::Context& context, LightStore& store);

  /// Prepares the store's lights in the tree's order and refits the tree. It sorts them first if the order is stale.
  void update(const gpu::Recorder& recorder);

  void forget_order() { ordered_slots_ = 0; }

  /// Copies the count of lights that reach everywhere, which only the GPU knows, to the start of a buffer.
  void copy_always_count(WGPUCommandEncoder encoder, const gpu::Buffer& into) const;

  [[nodiscard]] std::uint32_t first_leaf() const { return first_leaf_; }
  [[nodiscard]] const gpu::Buffer& nodes() const { return nodes_; }

 private:
  gpu::Context& context_;
  LightStore& store_;
  gpu::Steps steps_;
  RadixSort sort_;
  gpu::Bindings bindings_;
  gpu::Kernel fit_leaves_;
  gpu::Kernel decide_;
  gpu::Kernel make_keys_;
  gpu::Kernel adopt_order_;
  gpu::Kernel fit_nodes_;
  gpu::Buffer state_;
  gpu::Buffer order_;
  gpu::Buffer nodes_;
  gpu::Buffer sorted_leaf_sizes_;
  std::uint32_t ordered_slots_ = 0;
  std::uint32_t first_leaf_ = 0;
};

}  // namespace farol::lights
