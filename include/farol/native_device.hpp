#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "farol/result.hpp"
#include "farol/webgpu.hpp"

namespace farol {

struct NativeDeviceOptions {
  bool timestamps = false;     ///< Asks for `timestamp-query` where the adapter has it.
  bool large_targets = false;  ///< Asks for the adapter's largest textures.
  /// Asks for its largest buffers, for the shadows of millions of triangles. All other limits stay WebGPU's defaults.
  bool large_buffers = false;
};

/// A device for native programs that have none of their own. Unlike the rest of farol, it waits for the GPU.
///
/// While a renderer uploads a scene, the device waits after every 32 MiB of images or meshes, so that their staging
/// copies are freed. Callbacks that are due may run then.
class NativeDevice {
 public:
  /// Opens the fastest GPU or, with none, a software adapter. Call it before starting threads: it may set environment
  /// variables for the Vulkan loader.
  static Result<NativeDevice> open(const NativeDeviceOptions& options = {});

  NativeDevice(NativeDevice&&) noexcept;
  NativeDevice& operator=(NativeDevice&&) noexcept;
  ~NativeDevice();

  [[nodiscard]] WGPUDevice get() const;
  /// For making a window's surface.
  [[nodiscard]] WGPUInstance instance() const;
  [[nodiscard]] WGPUAdapter adapter() const;
  [[nodiscard]] const std::string& adapter_name() const;
  [[nodiscard]] bool is_software() const;

  /// Submits what `record` encodes. After an error of the device, or its loss, it submits nothing and returns that.
  Status submit(const std::function<Status(WGPUCommandEncoder)>& record);

  /// Waits until at most `in_flight` calls of `submit` are unfinished, and runs the callbacks that are due.
  Status wait(std::size_t in_flight = 0);

  /// A texture to draw into and read.
  Result<Owned<WGPUTexture>> make_target(std::uint32_t width, std::uint32_t height, WGPUTextureFormat format);

  /// The texels of a texture with four channels of 8 or 32 bits, top row first.
  Result<std::vector<std::uint8_t>> read(WGPUTexture texture);

 private:
  struct State;
  explicit NativeDevice(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace farol
