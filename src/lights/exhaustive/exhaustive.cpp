#include "lights/exhaustive/exhaustive.hpp"

#include <algorithm>
#include <atomic>

#include "gpu/readback.hpp"
#include "gpu/shaders.hpp"
#include "lights/exhaustive/list_table.wgsl.hpp"
#include "lights/exhaustive/view_lights.wgsl.hpp"

namespace farol::lights {

struct ExhaustiveCulling::Demand {
  std::atomic<std::uint32_t> words = 0;
  std::atomic<bool> being_read = false;
};

ExhaustiveCulling::ExhaustiveCulling(const StrategySetup& setup, std::string_view label, std::string_view kernels,
                                     const gpu::Bindings& group_1)
    : context_(setup.context),
      bindings_(context_.device(), WGPUShaderStage_Compute,
                {gpu::binding::writable_storage("view_spheres", "array<vec4f>")}),
      layouts_{setup.assign_layout, group_1.layout(), bindings_.layout()},
      module_(make_assign_module(setup, label,
                                 gpu::join({group_1.wgsl(1), bindings_.wgsl(2), wgsl::view_lights, kernels}))),
      lights_to_view_(make_kernel("lights_to_view")),
      cursor_readback_(gpu::make_readback_buffer(context_.device(), sizeof(std::uint32_t))),
      demand_(std::make_shared<Demand>()) {}

gpu::Kernel ExhaustiveCulling::make_kernel(std::string_view entry_point) const {
  return gpu::make_kernel(context_.device(), module_.get(), entry_point, layouts_);
}

void ExhaustiveCulling::plan(ViewUniform& uniform, std::uint32_t table_words, std::uint32_t list_count) {
  // The customary first guess for clustered shading, which is 1.38 MB for the default grid.
  constexpr std::uint32_t first_words_per_list = 100;
  pool_words_ = std::max(pool_words_, list_count * first_words_per_list);
  if (const std::uint32_t demand = std::min(demand_->words.load(), 1U << 30); demand > pool_words_) {
    pool_words_ = demand + demand / 4;
  }
  uniform.pool_first = table_words;
  uniform.pool_size = pool_words_;
  uniform.longest_list = no_room / list_count;
  context_.fit(view_spheres_, "lights in view space", uniform.lights.slot_count * sizeof(glm::vec4));
}

void ExhaustiveCulling::bind(gpu::ComputePass& pass, const ListTarget& target, WGPUBindGroup group_1) {
  pass.bind(0, target.assign_group);
  pass.bind(1, group_1);
  pass.bind(2, bindings_.bind({{"view_spheres", view_spheres_}}));
}

void ExhaustiveCulling::begin(gpu::ComputePass& pass, const Job& job, const ListTarget& target, WGPUBindGroup group_1) {
  if (!demand_->being_read.exchange(true)) {
    // This frame is not submitted yet, so the cursor still holds the last frame's demand.
    const auto copy = [&](WGPUCommandEncoder encoder, WGPUBuffer into) {
      wgpuCommandEncoderCopyBufferToBuffer(encoder, target.cursors.get(), 0, into, 0, sizeof(std::uint32_t));
    };
    gpu::read_back(context_.device(), cursor_readback_.get(), copy,
                   [demand = demand_](std::span<const std::byte> bytes) {
                     std::uint32_t cursor = 0;
                     if (!bytes.empty()) std::memcpy(&cursor, bytes.data(), sizeof cursor);
                     demand->words = cursor;
                     demand->being_read = false;
                   });
  }
  bind(pass, target, group_1);
  pass.run_items(lights_to_view_, job.uniform.lights.slot_count);
}

std::string ExhaustiveCulling::lookup_wgsl(std::string_view strategy_lookup) {
  return gpu::join({wgsl::list_table, strategy_lookup});
}

}  // namespace farol::lights
