#include "native/adapter.hpp"

#include <wgpu.h>

#include <cstdlib>
#include <filesystem>

namespace farol::native {
namespace {

Adapter request_adapter() {
  // OpenGL lacks what the shaders need, and probing it prints warnings on a machine with no display.
  const WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                  .backends = WGPUInstanceBackend_Primary,
                                  .flags = WGPUInstanceFlag_DiscardHalLabels};
  const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
  Adapter adapter{.instance = Owned<WGPUInstance>(wgpuCreateInstance(&descriptor))};

  // wgpu-native answers before the request returns.
  const WGPURequestAdapterOptions options{.powerPreference = WGPUPowerPreference_HighPerformance};
  const auto on_adapter = [](WGPURequestAdapterStatus, WGPUAdapter found, WGPUStringView, void* into, void*) {
    static_cast<Adapter*>(into)->handle.reset(found);
  };
  wgpuInstanceRequestAdapter(
      adapter.instance.get(), &options,
      {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_adapter, .userdata1 = &adapter});
  if (!adapter.handle) return adapter;

  WGPUAdapterInfo info{};
  wgpuAdapterGetInfo(adapter.handle.get(), &info);
  adapter.name = from_wgpu(info.device);
  adapter.software = info.adapterType == WGPUAdapterType_CPU;
  wgpuAdapterInfoFreeMembers(info);
  return adapter;
}

}  // namespace

Result<Adapter> find_adapter() {
#ifdef __linux__
  // Mesa's device selection layer prints an error where there is no desktop, and has nothing to choose there.
  if (!std::getenv("XDG_RUNTIME_DIR")) setenv("NODEVICE_SELECT", "1", 0);
#endif
  Adapter adapter = request_adapter();
#ifdef FAROL_SOFTWARE_DRIVER
  // Also in place of the system's software driver: older ones end long loops silently, which drops lights.
  if ((!adapter.handle || adapter.software) && std::filesystem::exists(FAROL_SOFTWARE_DRIVER)) {
    adapter.handle.reset();
    adapter.instance.reset();
    setenv("VK_DRIVER_FILES", FAROL_SOFTWARE_DRIVER, 1);
    adapter = request_adapter();
  }
#endif
  if (!adapter.handle) return Error{"no WebGPU adapter: install a Vulkan driver for the GPU, or Mesa's lavapipe"};
  return adapter;
}

}  // namespace farol::native
