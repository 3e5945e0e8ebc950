#pragma once

#include <cstdint>
#include <memory>

#include "gpu/context.hpp"

namespace farol::render {

/// Learns, a few frames late and without waiting, how many visibility records the views want.
class PoolWatch {
 public:
  explicit PoolWatch(gpu::Context& context);

  /// Takes in the last reading and starts the next. `capacity` is the pool's, in records.
  void update(std::uint64_t capacity);
  /// For when earlier views say nothing about the next.
  void distrust();

  /// The `PoolUse` that the kernels count in.
  [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }
  /// The most records that a view has wanted lately.
  [[nodiscard]] std::uint32_t most_wanted() const { return most_wanted_; }
  /// Whether every point has lately got its records, with room to spare.
  [[nodiscard]] bool has_room() const { return readings_to_trust_ == 0; }

 private:
  /// Written by a readback's callback, which may come on another thread and after the watch is gone.
  struct Reading;

  gpu::Context& context_;
  gpu::Buffer buffer_;
  Owned<WGPUBuffer> readback_;
  std::shared_ptr<Reading> reading_;
  std::uint32_t most_wanted_ = 0;
  std::uint32_t readings_to_trust_ = 0;
};

}  // namespace farol::render
