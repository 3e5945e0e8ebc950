#pragma once
// What the examples share. A real program has its own ways to fail, and a window to draw in.

#include <algorithm>
#include <cstdlib>
#include <farol/io.hpp>
#include <farol/native_device.hpp>
#include <iostream>
#include <string_view>

template <class T>
T or_exit(farol::Result<T> result) {
  if (!result) {
    std::cerr << result.error().message << '\n';
    std::exit(1);
  }
  return *std::move(result);
}

inline farol::Owned<WGPUShaderModule> make_shader(WGPUDevice device, std::string_view source) {
  const WGPUShaderSourceWGSL wgsl{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = farol::to_wgpu(source)};
  const WGPUShaderModuleDescriptor descriptor{.nextInChain = &wgsl.chain};
  return farol::Owned<WGPUShaderModule>(wgpuDeviceCreateShaderModule(device, &descriptor));
}

/// Writes an RGBA8 texture as a PNG. A picture that is mostly black is an error, which makes each example a test.
inline void save(farol::NativeDevice& device, WGPUTexture texture, const char* path) {
  const farol::Image image{wgpuTextureGetWidth(texture), wgpuTextureGetHeight(texture), or_exit(device.read(texture))};
  or_exit(farol::write_png(path, image));
  if (std::ranges::count(image.rgba, 0) > std::ssize(image.rgba) / 2)
    or_exit<int>(farol::Error{"the picture is black"});
}
