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

/// Joins ranges, which are in order, that are at most `gap` slots apart.
std::vector<SlotRange> bridge_gaps(const std::vector<SlotRange>& ranges, std::uint32_t gap);

/// A moment in the life of one collection. The default is a moment of none.
struct Revision {
  std::uint64_t collection = 0;
  std::uint64_t edits = 0;

  bool operator==(const Revision&) const = default;
};

/// Remembers which slots were edited lately, so that any number of mirrors can each catch up at their own pace.
/// A copy, and a log that was moved from, count as another collection.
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

  /// The slots edited after `seen`, in order and without overlap. All of them if `seen` is too old or not of this log.
  [[nodiscard]] std::vector<SlotRange> since(Revision seen, std::uint32_t slot_count) const;

 private:
  static std::uint64_t next_identity();
  void swap(ChangeLog& other) noexcept;

  std::uint64_t identity_ = next_identity();
  std::uint64_t forgotten_ = 0;
  std::vector<SlotRange> edits_;
};

}  // namespace farol
