#include "lights/tree/light_tree.hpp"

#include <cstddef>
#include <utility>

#include "gpu/shaders.hpp"
#include "lights/tree/sort_key.wgsl.hpp"
#include "lights/tree/tree_build.wgsl.hpp"
#include "lights/tree/tree_layout.wgsl.hpp"

namespace farol::lights {
namespace {

using gpu::binding::writable_storage;
using wgsl::TreeState;

constexpr std::uint32_t branches = wgsl::FAROL_BRANCHES;
constexpr std::uint64_t bound_bytes = wgsl::FAROL_NODE_FIELDS * sizeof(float);
constexpr std::uint64_t cone_bytes = 4 * sizeof(float);
static_assert(slot_granule == branches * branches);
// A walk keeps its stack in 64 bits: a byte for each level, and one for the root's imaginary parent.
static_assert(Light::max_count <= 1U << (3 * 8));

}  // namespace

LightTree::LightTree(gpu::Context& context, LightStore& store)
    : context_(context),
      store_(store),
      steps_(context),
      sort_(context, steps_),
      bindings_(context.device(), WGPUShaderStage_Compute,
                {writable_storage("state", "TreeState"), writable_storage("order", "array<u32>"),
                 writable_storage("nodes", "array<f32>"), writable_storage("sorted_leaf_sizes", "array<f32>")}),
      state_(context.make_buffer("tree state", sizeof(TreeState))) {
  const auto module = gpu::make_module(
      context.device(), "light tree",
      gpu::join({store.wgsl(), steps_.wgsl(), bindings_.wgsl(2), wgsl::tree_layout, wgsl::sort_key, wgsl::tree_build}));
  const auto kernel = [&](std::string_view name) {
    return gpu::make_kernel(context.device(), module.get(), name,
                            {store.group_layout(), steps_.layout(), bindings_.layout()});
  };
  fit_leaves_ = kernel("fit_leaves");
  decide_ = kernel("decide");
  make_keys_ = kernel("make_keys");
  adopt_order_ = kernel("adopt_order");
  fit_nodes_ = kernel("fit_nodes");
}

void LightTree::update(const gpu::Recorder& recorder) {
  const std::uint32_t slots = store_.layout().slot_count;
  const std::uint32_t leaves = slots / branches;
  TreeState state{.slot_count = slots, .order_is_valid = std::exchange(ordered_slots_, slots) == slots};
  first_leaf_ = 0;
  for (std::uint32_t level_size = 1; level_size < leaves; level_size *= branches) {
    first_leaf_ += level_size;
    ++state.levels;
  }
  context_.fit(order_, "light order", slots * sizeof(std::uint32_t));
  context_.fit(sorted_leaf_sizes_, "leaf sizes", leaves * sizeof(float));
  context_.fit(nodes_, "light tree",
               (first_leaf_ - 1 + leaves) * (bound_bytes + (store_.features().spots ? cone_bytes : 0)));
  context_.write_in_order(recorder.encoder, state_, gpu::bytes_of(state));
  WGPUBindGroup lights = store_.group(recorder, first_leaf_);

  gpu::ComputePass pass(recorder, "tree");
  const auto run = [&](const gpu::Kernel& kernel, std::uint32_t step, std::uint32_t items) {
    pass.bind(0, lights);
    steps_.set(pass, step);
    pass.run_items(kernel, items);
  };
  pass.bind(2,
            bindings_.bind(
                {{"state", state_}, {"order", order_}, {"nodes", nodes_}, {"sorted_leaf_sizes", sorted_leaf_sizes_}}));
  run(fit_leaves_, 0, leaves);
  pass.run(decide_, 1);
  for (std::uint32_t key_word = 0; key_word < 2; ++key_word) {
    run(make_keys_, key_word, slots / 2);
    sort_.sort(pass, state_, store_.prepared(), slots);
  }
  run(adopt_order_, 0, slots / 2);
  run(fit_leaves_, 1, leaves);
  std::uint32_t nodes = leaves;
  for (std::uint32_t depth = state.levels - 1; depth > 0; --depth) {
    nodes = gpu::divide_up(nodes, branches);
    run(fit_nodes_, depth, gpu::round_up(nodes, branches));
  }
}

void LightTree::copy_always_count(WGPUCommandEncoder encoder, const gpu::Buffer& into) const {
  wgpuCommandEncoderCopyBufferToBuffer(encoder, state_.get(), offsetof(TreeState, always_count), into.get(), 0,
                                       sizeof(std::uint32_t));
}

}  // namespace farol::lights
