#include "gpu/upload_pacer.hpp"

#include <format>
#include <map>
#include <mutex>
#include <utility>

#include "gpu/context.hpp"
#include "gpu/platform.hpp"

namespace farol::gpu {
namespace {

// A large upload must leave room for wgpu's next block of staging memory, which has up to 512 MiB, and for the shader
// compiler. Neither survives an allocation that fails.
constexpr std::uint64_t headroom_bytes = 640 << 20;

struct Flushes {
  std::mutex mutex;
  std::map<WGPUDevice, FlushUploads> by_device;
};

/// Never destroyed, because a device may be a static object too.
Flushes& flushes() {
  static auto* const all = new Flushes;
  return *all;
}

FlushUploads flush_of(WGPUDevice device) {
  const std::scoped_lock lock(flushes().mutex);
  const auto found = flushes().by_device.find(device);
  return found == flushes().by_device.end() ? nullptr : found->second;
}

}  // namespace

void set_upload_flush(WGPUDevice device, FlushUploads flush) {
  const std::scoped_lock lock(flushes().mutex);
  flushes().by_device.erase(device);
  if (flush) flushes().by_device.emplace(device, std::move(flush));
}

Status UploadPacer::reserve(std::uint64_t bytes) {
  reserved_bytes_ += bytes;
  if (reserved_bytes_ < batch_bytes || can_allocate(bytes + headroom_bytes)) return {};
  constexpr std::uint64_t mebibyte = 1 << 20;
  return Error{std::format("out of memory: uploading it takes {} MiB, and {} MiB must stay free for the driver",
                           divide_up(bytes, mebibyte), headroom_bytes / mebibyte)};
}

Status UploadPacer::count_write(std::uint64_t bytes) {
  staged_bytes_ += bytes;
  if (staged_bytes_ < batch_bytes) return {};
  staged_bytes_ = 0;
  const FlushUploads flush = flush_of(device_);
  return flush ? flush() : Status();
}

}  // namespace farol::gpu
