#pragma once

#include <cstdint>
#include <iterator>
#include <map>
#include <optional>

namespace farol::render {

/// A first-fit allocator of ranges within a fixed capacity.
class RangeAllocator {
 public:
  explicit RangeAllocator(std::uint32_t capacity) : free_{{0, capacity}} {}

  std::optional<std::uint32_t> take(std::uint32_t count) {
    if (count == 0) return 0;
    for (const auto [first, size] : free_) {
      if (size < count) continue;
      free_.erase(first);
      if (size > count) free_.emplace(first + count, size - count);
      return first;
    }
    return {};
  }

  void give_back(std::uint32_t first, std::uint32_t count) {
    if (count == 0) return;
    auto next = free_.upper_bound(first);
    if (next != free_.end() && next->first == first + count) {
      count += next->second;
      next = free_.erase(next);
    }
    if (next != free_.begin() && std::prev(next)->first + std::prev(next)->second == first) {
      std::prev(next)->second += count;
    } else {
      free_.emplace(first, count);
    }
  }

 private:
  std::map<std::uint32_t, std::uint32_t> free_;  // The size of each free range, by its first element.
};

}  // namespace farol::render
