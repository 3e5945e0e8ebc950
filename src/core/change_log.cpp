#include "farol/change_log.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>

namespace farol {

std::vector<SlotRange> bridge_gaps(const std::vector<SlotRange>& ranges, std::uint32_t gap) {
  std::vector<SlotRange> joined;
  for (const SlotRange range : ranges) {
    if (joined.empty() || range.first > joined.back().end() + gap) {
      joined.push_back(range);
    } else {
      joined.back().count = std::max(joined.back().end(), range.end()) - joined.back().first;
    }
  }
  return joined;
}

void ChangeLog::record(SlotRange edited, std::uint32_t slot_count) {
  // The log can be short: a reader that has missed edits to a quarter of the slots may as well copy them all.
  const std::size_t remembered = std::max<std::size_t>(1024, slot_count / 4);
  if (edits_.size() >= 2 * remembered) {
    edits_.erase(edits_.begin(), edits_.begin() + static_cast<std::ptrdiff_t>(remembered));
    forgotten_ += remembered;
  }
  edits_.push_back(edited);
}

std::vector<SlotRange> ChangeLog::since(Revision seen, std::uint32_t slot_count) const {
  if (slot_count == 0) return {};
  if (seen.collection != identity_ || seen.edits < forgotten_) return {{0, slot_count}};

  std::vector<SlotRange> recent(edits_.begin() + static_cast<std::ptrdiff_t>(seen.edits - forgotten_), edits_.end());
  std::ranges::sort(recent, {}, &SlotRange::first);
  return bridge_gaps(recent, 0);
}

std::uint64_t ChangeLog::next_identity() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

void ChangeLog::swap(ChangeLog& other) noexcept {
  std::swap(identity_, other.identity_);
  std::swap(forgotten_, other.forgotten_);
  edits_.swap(other.edits_);
}

}  // namespace farol
