#include "gpu/binding_counts.hpp"

#include <format>

#include "core/checks.hpp"

namespace farol::gpu {

BindingCounts count_bindings(const BindingList& list, WGPUShaderStage stage) {
  BindingCounts counts;
  for (const Binding& binding : list.items()) {
    const WGPUBindGroupLayoutEntry& entry = binding.entry;
    if (entry.visibility != WGPUShaderStage_None && (entry.visibility & stage) == 0) continue;
    if (entry.texture.sampleType != WGPUTextureSampleType_BindingNotUsed) ++counts.textures;
    if (entry.sampler.type != WGPUSamplerBindingType_BindingNotUsed) ++counts.samplers;
    if (entry.buffer.type == WGPUBufferBindingType_Uniform) {
      ++counts.uniform_buffers;
    } else if (entry.buffer.type != WGPUBufferBindingType_BindingNotUsed) {
      ++counts.storage_buffers;
    }
  }
  return counts;
}

Status check(const BindingCounts& counts, const WGPULimits& limits, std::string_view shader) {
  const auto within = [&](std::string_view kind, std::uint32_t count, std::uint32_t limit) -> Status {
    if (count <= limit) return {};
    return Error{std::format("{} needs {} {}, past the device's limit of {} a stage", shader, count, kind, limit)};
  };
  return first_error({within("textures", counts.textures, limits.maxSampledTexturesPerShaderStage),
                      within("samplers", counts.samplers, limits.maxSamplersPerShaderStage),
                      within("storage buffers", counts.storage_buffers, limits.maxStorageBuffersPerShaderStage),
                      within("uniform buffers", counts.uniform_buffers, limits.maxUniformBuffersPerShaderStage)});
}

}  // namespace farol::gpu
