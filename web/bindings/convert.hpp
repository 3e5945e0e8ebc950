#pragma once
// Converts plain JavaScript values to and from C++. A struct needs a specialisation of `fields`, and an enum or a
// variant one of `words`: see fields.hpp. Reading changes only the fields that are given, and throws a `TypeError` that
// names what is wrong.

#include <emscripten/val.h>

#include <cstddef>
#include <cstdint>
#include <glm/gtc/type_ptr.hpp>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "farol/browser.hpp"
#include "farol/collection.hpp"

namespace farol::bindings {

using emscripten::val;

/// Where a value lies in an argument, for messages.
struct Place {
  const char* name;
  const Place* parent = nullptr;
};

/// These throw a JavaScript error. Destructors run as they do for a C++ exception.
[[noreturn]] void throw_error(const Error& error);
[[noreturn]] void refuse(const val& value, const Place& place, std::string_view expected);

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw_error(result.error());
  return *std::move(result);
}

/// How one type is converted.
template <class T>
struct Convert;

template <class T>
void read(const val& from, T& into, const Place& place) {
  Convert<T>::read(from, into, place);
}

/// Reads the given fields into `value`, and returns it. `undefined` leaves it unchanged.
template <class T>
T from_js(const val& from, const char* name, T value = {}) {
  if (!from.isUndefined()) read(from, value, {name});
  return value;
}

template <class T>
val to_js(const T& value) {
  return Convert<T>::write(value);
}

/// A member of a struct, under its name in JavaScript.
struct Field {
  template <class T>
  Field(const char* js_name, T& value)
      : name(js_name),
        member(&value),
        read([](const val& from, void* into, const Place& place) {
          Convert<T>::read(from, *static_cast<T*>(into), place);
        }),
        write([](const void* from) { return Convert<T>::write(*static_cast<const T*>(from)); }) {}

  const char* name;
  void* member;
  void (*read)(const val&, void*, const Place&);
  val (*write)(const void*);
};

using Fields = std::vector<Field>;
using Words = std::vector<const char*>;

template <class Struct>
Fields fields(Struct& in);
template <class Choice>
Words words();

/// `skipped` is a key that the caller has already read.
void read_fields(const val& from, const Fields& fields, const Place& place, std::string_view skipped = {});
val write_fields(const Fields& fields);
std::size_t read_word(const val& from, const Words& words, const Place& place);
double read_number(const val& from, const Place& place);
double read_whole(const val& from, const Place& place, double most);
/// The length of an array or a typed array, in items of `stride` numbers.
std::size_t read_count(const val& from, const Place& place, std::size_t stride);
void expect_count(const val& from, std::size_t count, const Place& place);
void read_floats(const val& from, std::span<float> into, const Place& place);
val write_floats(std::span<const float> floats);

template <class Struct>
struct Convert {
  static void read(const val& from, Struct& into, const Place& place) { read_fields(from, fields(into), place); }
  static val write(const Struct& value) { return write_fields(fields(const_cast<Struct&>(value))); }
};

template <>
struct Convert<bool> {
  static void read(const val& from, bool& into, const Place& place);
  static val write(bool value) { return val(value); }
};

template <>
struct Convert<std::string> {
  static void read(const val& from, std::string& into, const Place& place);
  static val write(const std::string& value) { return val(value); }
};

template <class Number>
  requires std::is_arithmetic_v<Number>
struct Convert<Number> {
  static void read(const val& from, Number& into, const Place& place) {
    constexpr double most = std::min(static_cast<double>(std::numeric_limits<Number>::max()), 0x1p53);
    into = static_cast<Number>(std::is_integral_v<Number> ? read_whole(from, place, most) : read_number(from, place));
  }
  static val write(Number value) { return val(static_cast<double>(value)); }
};

template <class Enum>
  requires std::is_enum_v<Enum>
struct Convert<Enum> {
  static void read(const val& from, Enum& into, const Place& place) {
    into = static_cast<Enum>(read_word(from, words<Enum>(), place));
  }
  static val write(Enum value) { return val(words<Enum>()[static_cast<std::size_t>(value)]); }
};

/// One of glm's vectors or matrices of floats.
template <class T>
concept Floats = std::is_same_v<decltype(glm::value_ptr(std::declval<T&>())), float*>;

template <Floats T>
struct Convert<T> {
  static constexpr std::size_t count = sizeof(T) / sizeof(float);
  static void read(const val& from, T& into, const Place& place) {
    read_floats(from, {glm::value_ptr(into), count}, place);
  }
  static val write(const T& value) { return write_floats({glm::value_ptr(value), count}); }
};

template <glm::length_t count>
struct Convert<glm::vec<count, std::uint32_t>> {
  using Vector = glm::vec<count, std::uint32_t>;
  static void read(const val& from, Vector& into, const Place& place) {
    expect_count(from, count, place);
    for (int axis = 0; axis < count; ++axis) bindings::read(from[axis], into[axis], place);
  }
  static val write(Vector value) { return to_js(glm::vec<count, float>(value)); }
};
/// A plain array, since a `Float32Array` would round it.
template <>
struct Convert<glm::dvec3> {
  static void read(const val& from, glm::dvec3& into, const Place& place) {
    expect_count(from, 3, place);
    for (int axis = 0; axis < 3; ++axis) into[axis] = read_number(from[axis], place);
  }
  static val write(glm::dvec3 value) {
    val numbers = val::array();
    for (int axis = 0; axis < 3; ++axis) numbers.set(axis, value[axis]);
    return numbers;
  }
};

/// `null` stands for an empty optional.
template <class T>
struct Convert<std::optional<T>> {
  static void read(const val& from, std::optional<T>& into, const Place& place) {
    if (from.isNull()) return into.reset();
    Convert<T>::read(from, into ? *into : into.emplace(), place);
  }
  static val write(const std::optional<T>& value) { return value ? to_js(*value) : val::null(); }
};

/// A handle is one number, with the generation in the bits above the index. `null` stands for no handle.
template <class T>
struct Convert<Handle<T>> {
  static constexpr unsigned index_bits = 22;
  static_assert(T::max_count <= 1U << index_bits);

  static void read(const val& from, Handle<T>& into, const Place& place) {
    const auto bits = from.isNull() ? 0 : static_cast<std::uint64_t>(read_whole(from, place, 0x1p53));
    into = {static_cast<std::uint32_t>(bits % (1U << index_bits)), static_cast<std::uint32_t>(bits >> index_bits)};
  }
  static val write(Handle<T> handle) {
    return handle ? to_js(std::uint64_t{handle.generation} << index_bits | handle.index) : val::null();
  }
};

template <class Object>
struct Convert<std::unique_ptr<Object, ReleaseWebGpu>> {
  static void read(const val& from, Owned<Object*>& into, const Place& place) {
    if (!from.isNull() && !from["usage"].isNumber()) refuse(from, place, "a resource of WebGPU");
    into = browser::borrow<Object*>(from);
  }
  static val write(const Owned<Object*>& value) { return browser::to_js(value.get()); }
};

/// A variant is an object whose `type` names the alternative. Without `type`, it keeps its current alternative.
template <class... Kinds>
struct Convert<std::variant<Kinds...>> {
  using Variant = std::variant<Kinds...>;

  static void read(const val& from, Variant& into, const Place& place) {
    if (const val type = from.isNull() ? val::undefined() : from["type"]; !type.isUndefined()) {
      const std::size_t index = read_word(type, words<Variant>(), {"type", &place});
      if (index != into.index()) into = std::array{Variant(Kinds{})...}[index];
    }
    std::visit([&](auto& kind) { read_fields(from, fields(kind), place, "type"); }, into);
  }
  static val write(const Variant& value) {
    val result = std::visit([](const auto& kind) { return to_js(kind); }, value);
    result.set("type", words<Variant>()[value.index()]);
    return result;
  }
};

template <class T>
struct Convert<std::vector<T>> {
  static void read(const val& from, std::vector<T>& into, const Place& place) {
    into.assign(read_count(from, place, 1), {});
    for (std::size_t i = 0; i < into.size(); ++i) Convert<T>::read(from[i], into[i], place);
  }
  static val write(const std::vector<T>& items) {
    val result = val::array();
    for (std::size_t i = 0; i < items.size(); ++i) result.set(i, to_js(items[i]));
    return result;
  }
};

/// A vector of numbers or of glm vectors is one flat array, which is copied in one call.
template <class T>
  requires std::is_arithmetic_v<T> || Floats<T>
struct Convert<std::vector<T>> {
  using Number = std::conditional_t<Floats<T>, float, T>;
  static constexpr std::size_t stride = sizeof(std::array<T, 1>) / sizeof(Number);

  static val view(const std::vector<T>& items) {
    return val(emscripten::typed_memory_view(items.size() * stride, reinterpret_cast<const Number*>(items.data())));
  }
  static void read(const val& from, std::vector<T>& into, const Place& place) {
    into.resize(read_count(from, place, stride));
    view(into).template call<void>("set", from);
  }
  static val write(const std::vector<T>& items) { return view(items).template call<val>("slice"); }
};

/// The bytes of a buffer or of any view of one.
template <>
struct Convert<std::vector<std::byte>> {
  static void read(const val& from, std::vector<std::byte>& into, const Place& place);
  static val write(const std::vector<std::byte>& bytes);
};

}  // namespace farol::bindings
