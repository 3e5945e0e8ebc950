#include "gpu/platform.hpp"

#ifdef __EMSCRIPTEN__
// Its header may lie among those of the other dependencies.
#elif __has_include(<webgpu/wgpu.h>)
#include <webgpu/wgpu.h>
#elif __has_include(<wgpu.h>)
#include <wgpu.h>
#endif

namespace farol::gpu {

#ifdef WGPU_H_

double nanoseconds_per_timestamp(WGPUQueue queue) { return wgpuQueueGetTimestampPeriod(queue); }

Owned<WGPUInstance> create_native_instance() {
  // OpenGL lacks what the shaders need, and probing it prints warnings on a machine with no display.
  const WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                  .backends = WGPUInstanceBackend_Primary,
                                  .flags = WGPUInstanceFlag_DiscardHalLabels};
  const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
  return Owned<WGPUInstance>(wgpuCreateInstance(&descriptor));
}

std::uint64_t submit_numbered(WGPUQueue queue, WGPUCommandBuffer commands) {
  return wgpuQueueSubmitForIndex(queue, 1, &commands);
}

void wait_for(WGPUDevice device, std::optional<std::uint64_t> submit) {
  wgpuDevicePoll(device, true, submit ? &*submit : nullptr);
}

#else

double nanoseconds_per_timestamp(WGPUQueue /*queue*/) { return 1; }

#endif

}  // namespace farol::gpu
