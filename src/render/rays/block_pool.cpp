#include "render/rays/block_pool.hpp"

#include <algorithm>
#include <format>

namespace farol::render {
namespace {

// Shaders index the buffer's words with 32 bits, and a stack entry has 28 for a block.
constexpr std::uint64_t largest_pool_bytes = std::uint64_t{2} << 30;

}  // namespace

BlockPool::BlockPool(gpu::Context& context)
    : context_(context),
      capacity_(static_cast<std::uint32_t>(std::min(context.max_storage_bytes(), largest_pool_bytes) / sizeof(Block))),
      room_(capacity_),
      blocks_(1) {
  room_.take(1);
}

Error BlockPool::full() const {
  return {std::format(
      "the triangles that cast shadows do not fit in the device's limit of {} MiB for one storage buffer, which holds "
      "about {:.1f} million; turn shadows off, or use a device with a larger maxStorageBufferBindingSize",
      max_bytes() >> 20, static_cast<double>(max_bytes()) / 55e6)};
}

Result<BlockPool::Lease> BlockPool::take(std::uint64_t block_count) {
  const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(block_count, capacity_));
  const std::optional<std::uint32_t> first = room_.take(count);
  if (!first) return full();
  if (*first + count > blocks_.size()) blocks_.resize(*first + count);
  return Lease(new Range{*first, count}, [this](const Range* range) {
    room_.give_back(range->first, range->count);
    delete range;
  });
}

Result<BlockPool::Lease> BlockPool::store(std::span<const std::byte> bytes) {
  Result<Lease> lease = take(gpu::divide_up(bytes.size(), sizeof(Block)));
  if (!lease) return lease;
  std::ranges::copy(bytes, std::as_writable_bytes(std::span(blocks_).subspan((*lease)->first)).begin());
  mark_written(**lease);
  return lease;
}

void BlockPool::mark_written(Range range) {
  if (!written_.empty() && written_.back().first + written_.back().count == range.first) {
    written_.back().count += range.count;
  } else {
    written_.push_back(range);
  }
}

bool BlockPool::upload() {
  const bool is_new = context_.fit(buffer_, "bvh", std::span(blocks_).size_bytes());
  if (is_new) written_.assign(1, {0, static_cast<std::uint32_t>(blocks_.size())});
  for (const Range range : written_) {
    context_.write(buffer_.get(), std::uint64_t{range.first} * sizeof(Block),
                   std::as_bytes(std::span(blocks_).subspan(range.first, range.count)));
  }
  written_.clear();
  return is_new;
}

}  // namespace farol::render
