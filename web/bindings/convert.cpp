#include "convert.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace farol::bindings {
namespace {

std::string path_of(const Place& place) {
  return place.parent ? path_of(*place.parent) + "." + place.name : place.name;
}

[[noreturn]] void throw_type_error(const std::string& message) { val::global("TypeError").new_(message).throw_(); }

bool is_object(const val& value) { return !value.isNull() && value.typeOf().strictlyEquals(val("object")); }

std::string describe(const val& value) {
  if (!is_object(value))
    return val::global("String")(value).as<std::string>() + (value.isString() ? " (a string)" : "");
  return value["length"].isNumber() ? std::format("an array of {}", value["length"].as<double>()) : "an object";
}

std::string listed(const Words& words) {
  std::string list;
  for (const char* word : words) list.append(list.empty() ? "" : ", ").append(word);
  return list;
}

val view_of(const std::vector<std::byte>& bytes) {
  return val(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
}

}  // namespace

void throw_error(const Error& error) { val::global("Error").new_(error.message).throw_(); }

void refuse(const val& value, const Place& place, std::string_view expected) {
  throw_type_error(std::format("{} is {}, not {}", path_of(place), describe(value), expected));
}

void read_fields(const val& from, const Fields& fields, const Place& place, std::string_view skipped) {
  if (!is_object(from)) refuse(from, place, "an object");
  static const val object = val::global("Object");
  for (const val& key : object.call<val>("keys", from)) {
    const auto name = key.as<std::string>();
    const val value = from[key];
    if (value.isUndefined() || name == skipped) continue;
    const auto field = std::ranges::find(fields, name, &Field::name);
    if (field == fields.end()) {
      Words names;
      for (const Field& known : fields) names.push_back(known.name);
      throw_type_error(std::format("{} has no \"{}\", only {}", path_of(place), name, listed(names)));
    }
    field->read(value, field->member, {field->name, &place});
  }
}

val write_fields(const Fields& fields) {
  val result = val::object();
  for (const Field& field : fields) result.set(field.name, field.write(field.member));
  return result;
}

std::size_t read_word(const val& from, const Words& words, const Place& place) {
  const auto word = from.isString() ? std::ranges::find(words, from.as<std::string>()) : words.end();
  if (word == words.end()) refuse(from, place, "one of " + listed(words));
  return static_cast<std::size_t>(word - words.begin());
}

double read_number(const val& from, const Place& place) {
  if (!from.isNumber()) refuse(from, place, "a number");
  return from.as<double>();
}

double read_whole(const val& from, const Place& place, double most) {
  const double number = from.isNumber() ? from.as<double>() : -1;
  if (number >= 0 && number <= most && number == std::floor(number)) return number;
  refuse(from, place, std::format("a whole number from 0 to {}", most));
}

std::size_t read_count(const val& from, const Place& place, std::size_t stride) {
  if (!is_object(from) || !from["length"].isNumber()) refuse(from, place, "an array");
  const auto length = static_cast<std::size_t>(read_whole(from["length"], {"length", &place}, 0x1p31));
  if (length % stride != 0) refuse(from, place, std::format("a multiple of {} numbers", stride));
  return length / stride;
}

void expect_count(const val& from, std::size_t count, const Place& place) {
  if (read_count(from, place, 1) != count) refuse(from, place, std::format("{} numbers", count));
}

void read_floats(const val& from, std::span<float> into, const Place& place) {
  expect_count(from, into.size(), place);
  val(emscripten::typed_memory_view(into.size(), into.data())).call<void>("set", from);
}

val write_floats(std::span<const float> floats) {
  return val::global("Array").call<val>("from", emscripten::typed_memory_view(floats.size(), floats.data()));
}

void Convert<bool>::read(const val& from, bool& into, const Place& place) {
  if (!from.isTrue() && !from.isFalse()) refuse(from, place, "true or false");
  into = from.isTrue();
}

void Convert<std::string>::read(const val& from, std::string& into, const Place& place) {
  if (!from.isString()) refuse(from, place, "a string");
  into = from.as<std::string>();
}

void Convert<std::vector<std::byte>>::read(const val& from, std::vector<std::byte>& into, const Place& place) {
  if (!is_object(from) || !from["byteLength"].isNumber()) refuse(from, place, "a buffer or a typed array");
  const val array = val::global("Uint8Array");
  const val bytes = from["buffer"].isUndefined() ? array.new_(from)
                                                 : array.new_(from["buffer"], from["byteOffset"], from["byteLength"]);
  into.resize(bytes["length"].as<std::size_t>());
  view_of(into).call<void>("set", bytes);
}

val Convert<std::vector<std::byte>>::write(const std::vector<std::byte>& bytes) {
  return view_of(bytes).call<val>("slice");
}

}  // namespace farol::bindings
