#include <farol/light_culler.hpp>
#include <farol/native_device.hpp>

int main() try {
  farol::NativeDevice device = *farol::NativeDevice::open();
  farol::LightCuller culler = *farol::LightCuller::create(device.get());
  farol::LightSet lights;
  for (int i = 0; i < 100; ++i) *lights.add(farol::PointLight{.position = {i, 0, 0}, .range = 2});
  *device.submit(
      [&](WGPUCommandEncoder encoder) { return culler.cull(encoder, lights, {.viewport = {0, 0, 64, 64}}); });
  return device.wait() && culler.bind_group() ? 0 : 1;
} catch (const std::exception&) {
  return 1;
}
