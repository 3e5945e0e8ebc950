#include "lights/light_tree.hpp"

#include <cstddef>
#include <utility>

#include "gpu/shaders.hpp"
#include "lights/sort_key.wgsl.hpp"
#include "lights/tree_build.wgsl.hpp"
#include "lights/tree_layout.wgsl.hpp"

namespace farol::lights {
namespace {

using gpu::Slot;

constexpr std::uint32_t branches = 8;
constexpr std::uint64_t bound_bytes = 7 * sizeof(float);
constexpr std::uint64_t cone_bytes = 4 * sizeof(float);
static_assert(slot_granule == branches * branches);
// A walk keeps a byte for each level, and one above the root, in 64 bits.
static_assert(Light::max_count <= 1U << (3 * 8));

/// State in tree_build.wgsl.
struct State {
  std::uint32_t sort_wanted = 0;
  std::uint32_t slot_count = 0;
  std::uint32_t always_count = 0;
  std::uint32_t always_end = 0;
  std::uint32_t swelling = 0;
  std::uint32_t swollen = 0;
  std::uint32_t order_is_valid = 0;
  std::uint32_t levels = 0;  // Of nodes above the leaves.
};

}  // namespace

LightTree::LightTree(gpu::Context& context, LightStore& store)
    : context_(context),
      store_(store),
      steps_(context),
      sort_(context, steps_),
      bindings_(context.device(), WGPUShaderStage_Compute, std::vector(4, Slot::writable_storage)),
      state_(context.make_buffer("tree state", sizeof(State))) {
  const auto module =
      gpu::make_module(context.device(), "light tree",
                       gpu::join({LightStore::wgsl(), wgsl::tree_layout, wgsl::sort_key, wgsl::tree_build}));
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
  State state{.slot_count = slots, .order_is_valid = std::exchange(ordered_slots_, slots) == slots};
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
  pass.bind(2, bindings_.bind({state_, order_, nodes_, sorted_leaf_sizes_}));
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
  wgpuCommandEncoderCopyBufferToBuffer(encoder, state_.get(), offsetof(State, always_count), into.get(), 0,
                                       sizeof(std::uint32_t));
}

}  // namespace farol::lights
