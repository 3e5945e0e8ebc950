#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "farol/change_log.hpp"
#include "farol/result.hpp"

namespace farol {

/// Refers to one item of a `Collection`. The default handle is null. Once the item is removed the handle is stale, and
/// using it is an error, even after its slot is reused.
template <class T>
struct Handle {
  std::uint32_t index = 0;       ///< The item's slot, which it keeps for life.
  std::uint32_t generation = 0;  ///< Odd for a handle that was given out.

  explicit operator bool() const { return generation != 0; }
  bool operator==(const Handle&) const = default;
};

/// Items reached by handle. Every edit is checked with `check(item)`, takes constant time, and is logged, so that a
/// renderer uploads only what changed. An edit that fails changes nothing.
///
/// `T` must define `noun`, its name in messages, and `max_count`. A vacant slot holds `T{}`.
template <class T>
class Collection {
 public:
  Result<Handle<T>> add(T item) {
    if (Status valid = check(item); !valid) return valid.error().within(T::noun);
    if (vacant_.empty()) {
      if (Status room = check_room(1); !room) return room.error();
      vacant_.push_back(slot_count());
      items_.emplace_back();
      generations_.push_back(0);
    }
    const std::uint32_t index = vacant_.back();
    vacant_.pop_back();
    ++generations_[index];
    store(index, std::move(item));
    return handle_at(index);
  }

  /// Replaces an item.
  Status set(Handle<T> handle, T item) {
    if (!find(handle)) return stale(handle);
    if (Status valid = check(item); !valid) return valid.error().within(describe(handle.index));
    store(handle.index, std::move(item));
    return {};
  }

  Status remove(Handle<T> handle) {
    if (!find(handle)) return stale(handle);
    ++generations_[handle.index];
    vacant_.push_back(handle.index);
    store(handle.index, T{});
    return {};
  }

  /// The item, or null for a stale handle. The pointer lasts until the next edit.
  [[nodiscard]] const T* find(Handle<T> handle) const {
    return handle && handle_at(handle.index) == handle ? &items_[handle.index] : nullptr;
  }

  /// The handle of the item in a slot, or the default handle if there is none.
  [[nodiscard]] Handle<T> handle_at(std::uint32_t index) const {
    return index < slot_count() && generations_[index] % 2 == 1 ? Handle<T>{index, generations_[index]} : Handle<T>{};
  }

  /// How many items there are.
  [[nodiscard]] std::uint32_t size() const { return slot_count() - static_cast<std::uint32_t>(vacant_.size()); }
  [[nodiscard]] bool empty() const { return size() == 0; }

  /// Every slot, vacant ones included.
  [[nodiscard]] std::span<const T> slots() const { return items_; }
  [[nodiscard]] std::uint32_t slot_count() const { return static_cast<std::uint32_t>(items_.size()); }

  [[nodiscard]] Revision revision() const { return log_.revision(); }
  [[nodiscard]] std::vector<SlotRange> changes_since(Revision seen) const { return log_.since(seen, slot_count()); }

 private:
  friend class LightSet;

  static std::string describe(std::size_t index) { return std::string(T::noun) + " " + std::to_string(index); }
  static Error stale(Handle<T> handle) {
    return {describe(handle.index) + ": its handle is stale, or was never given out"};
  }

  Status check_room(std::size_t added) const {
    if (items_.size() + added <= T::max_count) return {};
    return Error{std::string(T::noun) + " count " + std::to_string(items_.size() + added) + " is past the limit of " +
                 std::to_string(T::max_count)};
  }

  void store(std::uint32_t index, T item) {
    items_[index] = std::move(item);
    log_.record({index, 1}, slot_count());
  }

  std::vector<T> items_;
  std::vector<std::uint32_t> generations_;
  std::vector<std::uint32_t> vacant_;
  ChangeLog log_;
};

}  // namespace farol
