#pragma once
// Code that is particular to wgpu-native, or to a kind of machine.

#include <cstdint>
#include <optional>

#include "farol/webgpu.hpp"

namespace farol::gpu {

/// On tile-based GPUs a clear is free and loading the old contents is not. On the GPUs of x86 machines loading is free,
/// and a clear may not be.
#if defined(__x86_64__) || defined(_M_X64)
inline constexpr bool may_render_in_tiles = false;
#else
inline constexpr bool may_render_in_tiles = true;
#endif

double nanoseconds_per_timestamp(WGPUQueue queue);

/// Whether the process could get so much more memory within its limits. Lavapipe crashes when an allocation fails, so
/// this must be asked beforehand. Always true in a browser, where the GPU's memory belongs to another process.
bool can_allocate(std::uint64_t bytes);

// The rest is for `NativeDevice`, and exists only with wgpu-native.

Owned<WGPUInstance> create_native_instance();

/// Returns a number for `wait_for`.
std::uint64_t submit_numbered(WGPUQueue queue, WGPUCommandBuffer commands);

/// Waits for one submit or for all, and runs the callbacks that are due.
void wait_for(WGPUDevice device, std::optional<std::uint64_t> submit);

}  // namespace farol::gpu
