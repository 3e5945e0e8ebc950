#include "gpu/platform.hpp"

#ifdef __EMSCRIPTEN__
// wgpu-native's header may be on the include path here too, and must not be used.
#elif __has_include(<webgpu/wgpu.h>)
#include <webgpu/wgpu.h>
#elif __has_include(<wgpu.h>)
#include <wgpu.h>
#endif

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace farol::gpu {

#if defined(MAP_ANONYMOUS) && !defined(__EMSCRIPTEN__)

bool can_allocate(std::uint64_t bytes) {
  // The pages are never touched, so this takes no physical memory.
  void* const block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return false;
  munmap(block, bytes);
  return true;
}

#else

bool can_allocate(std::uint64_t /*bytes*/) { return true; }

#endif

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
