#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "gpu/context.hpp"
#include "render/meshes/range_allocator.hpp"
#include "render/rays/bvh_layout.wgsl.hpp"

namespace farol::render {

using Block = std::array<glm::uvec4, wgsl::BVH_BLOCK_VECTORS>;

/// The BVH's buffer, with a copy on the CPU from which it is filled again when it grows.
class BlockPool {
 public:
  /// Consecutive blocks, which are given back when the last copy of their `Lease` goes.
  struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    [[nodiscard]] std::uint32_t first_vector() const { return first * wgsl::BVH_BLOCK_VECTORS; }
  };
  using Lease = std::shared_ptr<const Range>;

  /// Block 0 is never leased. The pool must outlive its leases.
  explicit BlockPool(gpu::Context& context);

  [[nodiscard]] std::uint64_t max_bytes() const { return std::uint64_t{capacity_} * sizeof(Block); }
  [[nodiscard]] Error full() const;

  Result<Lease> take(std::uint64_t block_count);
  /// Takes blocks and fills them.
  Result<Lease> store(std::span<const std::byte> bytes);

  template <class Record>
  [[nodiscard]] Record get(std::uint32_t block) const {
    return std::bit_cast<Record>(blocks_[block]);
  }
  void set(std::uint32_t block, const auto& record) {
    blocks_[block] = std::bit_cast<Block>(record);
    mark_written({block, 1});
  }

  /// Uploads what was written. Returns true if that took a new buffer, which lacks what the GPU wrote to the old one.
  bool upload();
  [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }

 private:
  void mark_written(Range range);

  gpu::Context& context_;
  std::uint32_t capacity_;
  RangeAllocator room_;
  std::vector<Block> blocks_;
  std::vector<Range> written_;
  gpu::Buffer buffer_;
};

}  // namespace farol::render
