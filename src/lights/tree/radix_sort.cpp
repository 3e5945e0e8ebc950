#include "lights/tree/radix_sort.hpp"

#include <algorithm>

#include "gpu/shaders.hpp"
#include "lights/tree/radix_sort.wgsl.hpp"

namespace farol::lights {
namespace {

// Each workgroup sums the histograms of all workgroups, so they are few, and each has enough pairs to be worth that.
constexpr std::uint32_t max_workgroups = 256;
constexpr std::uint32_t min_pairs_per_workgroup = 4096;
constexpr std::uint64_t digit_count_bytes = 256 * sizeof(std::uint32_t);

}  // namespace

RadixSort::RadixSort(gpu::Context& context, const gpu::Steps& steps)
    : steps_(steps),
      bindings_(context.device(), WGPUShaderStage_Compute,
                {gpu::binding::storage("job", "Job"), gpu::binding::writable_storage("pairs", "array<vec2u>"),
                 gpu::binding::writable_storage("digit_counts", "array<u32>")}),
      digit_counts_(context.make_buffer("digit counts", max_workgroups * digit_count_bytes)) {
  const auto module =
      gpu::make_module(context.device(), "radix sort", gpu::join({bindings_.wgsl(0), steps.wgsl(), wgsl::radix_sort}));
  const std::vector groups{bindings_.layout(), steps.layout()};
  count_digits_ = gpu::make_kernel(context.device(), module.get(), "count_digits", groups);
  move_pairs_ = gpu::make_kernel(context.device(), module.get(), "move_pairs", groups);
}

void RadixSort::sort(gpu::ComputePass& pass, const gpu::Buffer& job, const gpu::Buffer& pairs, std::uint32_t count) {
  const std::uint32_t workgroups = std::min(gpu::divide_up(count, min_pairs_per_workgroup), max_workgroups);
  pass.bind(0, bindings_.bind({{"job", job}, {"pairs", pairs}, {"digit_counts", digit_counts_}}));
  for (std::uint32_t byte = 0; byte < sizeof(std::uint32_t); ++byte) {
    steps_.set(pass, byte);
    pass.run(count_digits_, workgroups);
    pass.run(move_pairs_, workgroups);
  }
}

}  // namespace farol::lights
