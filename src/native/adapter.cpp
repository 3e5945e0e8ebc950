#include "native/adapter.hpp"

#include <cstdlib>
#include <filesystem>
#include <optional>

#include "gpu/platform.hpp"

namespace farol::native {
namespace {

Adapter request_adapter() {
  Adapter adapter{.instance = gpu::create_native_instance()};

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

/// The Vulkan loader looks neither beside an installed program nor in the dependencies' prefix.
std::optional<std::filesystem::path> software_driver() {
  std::error_code ignored;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  for (const auto& manifest :
       {program.parent_path() / FAROL_BUNDLED_DRIVER, std::filesystem::path(FAROL_SOFTWARE_DRIVER)}) {
    if (std::filesystem::exists(manifest, ignored)) return manifest;
  }
  return {};
}

}  // namespace

Result<Adapter> find_adapter() {
  // Mesa's device selection layer prints an error where there is no desktop, and has nothing to choose there.
  if (!std::getenv("XDG_RUNTIME_DIR")) setenv("NODEVICE_SELECT", "1", 0);
  Adapter adapter = request_adapter();
  // Also in place of the system's software driver: older ones end long loops silently, which drops lights.
  if (const auto driver = software_driver(); driver && (!adapter.handle || adapter.software)) {
    adapter.handle.reset();
    adapter.instance.reset();
    setenv("VK_DRIVER_FILES", driver->c_str(), 1);
    adapter = request_adapter();
  }
  if (!adapter.handle) return Error{"no WebGPU adapter: install a Vulkan driver for the GPU, or Mesa's lavapipe"};
  return adapter;
}

}  // namespace farol::native
