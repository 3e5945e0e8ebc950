#pragma once
// All that the standard webgpu.h leaves to the implementation.

#include "farol/webgpu.hpp"

namespace farol::gpu {

double nanoseconds_per_timestamp(WGPUQueue queue);

}  // namespace farol::gpu
