#include "render/diagnostics/walled_in_lights.hpp"

#include <bit>
#include <utility>

#include "gpu/passes.hpp"
#include "gpu/readback.hpp"
#include "gpu/shaders.hpp"
#include "render/diagnostics/walled_in_lights.wgsl.hpp"

namespace farol::render {
namespace {

std::vector<std::uint32_t> set_bits_of(const std::vector<std::uint32_t>& words) {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t word = 0; word < words.size(); ++word) {
    for (std::uint32_t bits = words[word]; bits != 0; bits &= bits - 1) {
      indices.push_back(32 * word + static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
  }
  return indices;
}

}  // namespace

void read_walled_in_lights(gpu::Context& context, const ShadingFeature& rays, const gpu::Resources& inputs,
                           std::uint32_t slot_count, std::function<void(std::vector<std::uint32_t>)> done) {
  WGPUDevice device = context.device();
  const std::size_t word_count = slot_count / 32 + 1;
  const gpu::Buffer found = context.make_buffer("walled-in lights", word_count * sizeof(std::uint32_t));
  gpu::Bindings bindings(
      device, WGPUShaderStage_Compute,
      rays.bindings + gpu::BindingList{gpu::binding::writable_storage("walled_in", "array<atomic<u32>>")});
  const auto module = gpu::make_module(
      device, "walled-in lights",
      gpu::join({gpu::wgsl_sample_count(1), gpu::wgsl_items(), bindings.wgsl(0), rays.wgsl, wgsl::walled_in_lights}));
  gpu::submit(device, [&](WGPUCommandEncoder encoder) {
    gpu::ComputePass pass({encoder}, "walled-in lights");
    pass.bind(0, bindings.bind(inputs + gpu::Resources{{"walled_in", found}}));
    pass.run_items(gpu::make_kernel(device, module.get(), "find_walled_in", {bindings.layout()}), slot_count);
  });
  gpu::read_values<std::uint32_t>(
      device, found.get(), word_count,
      [done = std::move(done)](const std::vector<std::uint32_t>& words) { done(set_bits_of(words)); });
}

}  // namespace farol::render
