#include "render/shadows/pool_watch.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "gpu/readback.hpp"
#include "render/shadows/pool_use.wgsl.hpp"

namespace farol::render {
namespace {

// Up to two readings may still be of earlier views.
constexpr std::uint32_t readings_after_change = 3;
// A camera that has passed a place with such points may soon return to it.
constexpr std::uint32_t readings_after_unrecordable = 100;

}  // namespace

struct PoolWatch::Reading {
  wgsl::PoolUse use;
  std::atomic<bool> is_pending = false;
};

PoolWatch::PoolWatch(gpu::Context& context)
    : context_(context),
      buffer_(context.make_buffer("visibility pool use", sizeof(wgsl::PoolUse))),
      readback_(gpu::make_readback_buffer(context.device(), sizeof(wgsl::PoolUse))),
      reading_(std::make_shared<Reading>()),
      readings_to_trust_(readings_after_change) {}

void PoolWatch::distrust() { readings_to_trust_ = std::max(readings_to_trust_, readings_after_change); }

void PoolWatch::update(std::uint64_t capacity) {
  if (reading_->is_pending.exchange(true)) return;
  if (const wgsl::PoolUse use = std::exchange(reading_->use, {}); use.most_wanted > 0) {
    most_wanted_ = std::max(most_wanted_ - most_wanted_ / 1024, use.most_wanted);
    if (use.has_unrecordable_points != 0) {
      readings_to_trust_ = readings_after_unrecordable;
    } else if (use.most_wanted > capacity - capacity / 8) {
      distrust();
    } else if (readings_to_trust_ > 0) {
      --readings_to_trust_;
    }
  }
  const auto copy = [&](WGPUCommandEncoder encoder, WGPUBuffer into) {
    wgpuCommandEncoderCopyBufferToBuffer(encoder, buffer_.get(), 0, into, 0, sizeof(wgsl::PoolUse));
    wgpuCommandEncoderClearBuffer(encoder, buffer_.get(), 0, sizeof(wgsl::PoolUse));
  };
  gpu::read_back(context_.device(), readback_.get(), copy, [reading = reading_](std::span<const std::byte> bytes) {
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(&reading->use, 1)).begin());
    reading->is_pending = false;
  });
}

}  // namespace farol::render
