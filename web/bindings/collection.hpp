#pragma once

#include <emscripten/bind.h>

#include "fields.hpp"

namespace farol::bindings {

/// How an item of a collection is shown to JavaScript.
template <class T>
T unpacked(const T& item) {
  return item;
}
AnyLight unpacked(const Light& light);

/// Binds the methods that all collections share. `Given` is the type in which an item is added.
template <class Items, class T, class Given = T>
emscripten::class_<Items> bind_collection(const char* class_name) {
  static constexpr const char* noun = T::noun.data();
  static constexpr auto handle_of = [](const val& handle) {
    Handle<T> read_handle;
    read(handle, read_handle, {"handle"});
    return read_handle;
  };
  static constexpr auto find = [](Items& items, const val& handle) -> const T& {
    const T* item = items.find(handle_of(handle));
    // Fails, with the message for a stale handle.
    if (!item) throw_error(items.remove(handle_of(handle)).error());
    return *item;
  };
  emscripten::class_<Items> bound(class_name);
  bound.function(
      "add", +[](Items& items, const val& item) { return to_js(or_throw(items.add(from_js<Given>(item, noun)))); });
  bound.function("get", +[](Items& items, const val& handle) { return to_js(unpacked(find(items, handle))); });
  bound.function(
      "set", +[](Items& items, const val& handle, const val& item) {
        or_throw(items.set(handle_of(handle), from_js<Given>(item, noun)));
      });
  bound.function(
      "update", +[](Items& items, const val& handle, const val& changes) {
        or_throw(items.set(handle_of(handle), from_js<Given>(changes, noun, unpacked(find(items, handle)))));
      });
  bound.function("remove", +[](Items& items, const val& handle) { or_throw(items.remove(handle_of(handle))); });
  bound.function("has", +[](Items& items, const val& handle) { return items.find(handle_of(handle)) != nullptr; });
  bound.function(
      "slotOf", +[](Items& items, const val& handle) {
        return static_cast<std::uint32_t>(&find(items, handle) - items.slots().data());
      });
  bound.function(
      "handleAt",
      +[](Items& items, const val& slot) { return to_js(items.handle_at(from_js<std::uint32_t>(slot, "slot"))); });
  bound.function("size", +[](Items& items) { return items.size(); });
  bound.function("slotCount", +[](Items& items) { return items.slot_count(); });
  return bound;
}

}  // namespace farol::bindings
