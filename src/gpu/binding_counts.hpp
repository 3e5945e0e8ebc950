#pragma once

#include <cstdint>
#include <string_view>

#include "farol/result.hpp"
#include "gpu/bindings.hpp"

namespace farol::gpu {

/// How much one shader stage takes of each kind of binding that WebGPU limits.
struct BindingCounts {
  std::uint32_t textures = 0;
  std::uint32_t samplers = 0;
  std::uint32_t storage_buffers = 0;
  std::uint32_t uniform_buffers = 0;

  bool operator==(const BindingCounts&) const = default;
};

/// Counts the bindings of a list that `stage` may see.
BindingCounts count_bindings(const BindingList& list, WGPUShaderStage stage);

/// Refuses counts that are past a device's limits. `shader` names what has them.
Status check(const BindingCounts& counts, const WGPULimits& limits, std::string_view shader);

}  // namespace farol::gpu
