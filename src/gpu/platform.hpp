#pragma once
// All that is particular to wgpu-native, or to a kind of machine.

#include <cstdint>
#include <optional>

#include "farol/webgpu.hpp"

namespace farol::gpu {

/// A GPU that renders in tiles clears an attachment for nothing, and pays to keep one. Others keep it for nothing, and
/// some pay to clear it. Those of x86 machines are of the second kind.
#if defined(__x86_64__) || defined(_M_X64)
inline constexpr bool may_render_in_tiles = false;
#else
inline constexpr bool may_render_in_tiles = true;
#endif

double nanoseconds_per_timestamp(WGPUQueue queue);

// These serve `NativeDevice`, and exist with wgpu-native alone.

Owned<WGPUInstance> create_native_instance();

/// Returns a number for `wait_for`.
std::uint64_t submit_numbered(WGPUQueue queue, WGPUCommandBuffer commands);

/// Waits for one submit or for all, and runs the callbacks that are due.
void wait_for(WGPUDevice device, std::optional<std::uint64_t> submit);

}  // namespace farol::gpu
