#pragma once

#include <cstdint>
#include <functional>

#include "farol/result.hpp"
#include "farol/webgpu.hpp"

namespace farol::gpu {

/// Submits the writes that a device's queue holds and waits for them, which frees their staging copies.
using FlushUploads = std::function<Status()>;

/// The libraries never wait for the GPU themselves, so only a device whose owner sets this has its uploads flushed. An
/// empty function removes the setting, which the owner must do before it releases the device.
void set_upload_flush(WGPUDevice device, FlushUploads flush);

/// Bounds the memory of one upload of many images or meshes. WebGPU keeps a staging copy of every write until the next
/// submit has finished, which would otherwise be a copy of the whole scene.
class UploadPacer {
 public:
  /// Staging copies are flushed when they reach this size, so a larger write should be split. Two batches fit in the
  /// first block of staging memory that wgpu allocates, which has 128 MiB.
  static constexpr std::uint64_t batch_bytes = 32 << 20;

  explicit UploadPacer(WGPUDevice device) : device_(device) {}

  /// Call this before making a buffer or a texture. It fails if the process is too short of memory.
  Status reserve(std::uint64_t bytes);
  /// Call this after each write. It fails if the device has.
  Status count_write(std::uint64_t bytes);

 private:
  WGPUDevice device_;
  std::uint64_t reserved_bytes_ = 0;
  std::uint64_t staged_bytes_ = 0;
};

}  // namespace farol::gpu
