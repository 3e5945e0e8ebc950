#pragma once
// All that is particular to wgpu-native.

#include <cstdint>
#include <optional>

#include "farol/webgpu.hpp"

namespace farol::gpu {

double nanoseconds_per_timestamp(WGPUQueue queue);

// These serve `NativeDevice`, and exist with wgpu-native alone.

Owned<WGPUInstance> create_native_instance();

/// Returns a number for `wait_for`.
std::uint64_t submit_numbered(WGPUQueue queue, WGPUCommandBuffer commands);

/// Waits for one submit or for all, and runs the callbacks that are due.
void wait_for(WGPUDevice device, std::optional<std::uint64_t> submit);

}  // namespace farol::gpu
