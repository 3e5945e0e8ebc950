#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "gpu/context.hpp"

namespace farol::gpu {

/// Joins small writes to adjacent ranges, since each write costs a staging buffer. The writes must not overlap. The
/// destructor makes those that are still pending, so their buffers must outlive this object.
class JoinedWrites {
 public:
  explicit JoinedWrites(Context& context) : context_(context) {}
  JoinedWrites(const JoinedWrites&) = delete;
  JoinedWrites& operator=(const JoinedWrites&) = delete;
  ~JoinedWrites() {
    for (const auto& [buffer, held] : held_) context_.write(buffer, held.offset, held.bytes);
  }

  void write(WGPUBuffer buffer, std::uint64_t offset, std::span<const std::byte> bytes) {
    if (bytes.empty() || bytes.size() > write_cost_bytes) return context_.write(buffer, offset, bytes);
    Held& held = held_[buffer];
    if (offset != held.offset + held.bytes.size() || held.bytes.size() > most_held_bytes) {
      context_.write(buffer, held.offset, held.bytes);
      held.bytes.clear();
      held.offset = offset;
    }
    held.bytes.insert(held.bytes.end(), bytes.begin(), bytes.end());
  }

 private:
  static constexpr std::size_t most_held_bytes = 1 << 20;

  struct Held {
    std::uint64_t offset = 0;
    std::vector<std::byte> bytes;
  };

  Context& context_;
  std::map<WGPUBuffer, Held> held_;
};

}  // namespace farol::gpu
