#pragma once

#include <cstdint>
#include <vector>

namespace farol {

/// Consecutive slots of a `Collection`.
struct SlotRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  [[nodiscard]] std::uint32_t end() const { return first + count; }
  bool operator==(const SlotRange&) const = default;
};

/// Merges ranges that are at most `gap` slots apart. They must be sorted.
std::vector<SlotRange> bridge_gaps(const std::vector<SlotRange>& ranges, std::uint32_t gap);

/// A version of one collection. The default matches no collection.
struct Revision {
  std::uint64_t collection = 0;
  std::uint64_t edits = 0;

  bool operator==(const Revision&) const = default;
};

/// Remembers which slots were edited recently, so that each reader, such as a renderer, can catch up at its own pace.
/// A copied log and a moved-from log each get a new identity, so their readers start afresh.
class ChangeLog {
 public:
  ChangeLog() = default;
  ChangeLog(const ChangeLog&) {}
  ChangeLog(ChangeLog&& other) noexcept { swap(other); }
  ChangeLog& operator=(ChangeLog other) noexcept {
    swap(other);
    return *this;
  }
  ~ChangeLog() = default;

  /// Notes an edit to a collection that now has `slot_count` slots.
  void record(SlotRange edited, std::uint32_t slot_count);

  [[nodiscard]] Revision revision() const { return {identity_, forgotten_ + edits_.size()}; }

  /// The slots edited after `seen`, sorted and disjoint. If `seen` is too old or from another log, that is all slots.
  [[nodiscard]] std::vector<SlotRange> since(Revision seen, std::uint32_t slot_count) const;

 private:
  static std::uint64_t next_identity();
  void swap(ChangeLog& other) noexcept;

  std::uint64_t identity_ = next_identity();
  std::uint64_t forgotten_ = 0;
  std::vector<SlotRange> edits_;
};

}  // namespace farol
