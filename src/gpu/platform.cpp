#include "gpu/platform.hpp"

#if __has_include(<wgpu.h>)
#include <wgpu.h>
#define FAROL_WGPU_NATIVE
#endif

namespace farol::gpu {

double nanoseconds_per_timestamp([[maybe_unused]] WGPUQueue queue) {
#ifdef FAROL_WGPU_NATIVE
  return wgpuQueueGetTimestampPeriod(queue);
#else
  return 1;
#endif
}

}  // namespace farol::gpu
