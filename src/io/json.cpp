#include "io/json.hpp"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <new>

#include "io/failure.hpp"
#include "io/limits.hpp"

namespace farol::io {
namespace {

/// RapidJSON's own allocator returns null when memory runs out, and RapidJSON does not check for that.
struct ThrowingAllocator : rapidjson::CrtAllocator {
  static void* Malloc(std::size_t size) { return Realloc(nullptr, 0, size); }
  static void* Realloc(void* block, std::size_t old_size, std::size_t size) {
    void* resized = rapidjson::CrtAllocator().Realloc(block, old_size, size);
    if (!resized && size > 0) throw std::bad_alloc();
    return resized;
  }
};

using Utf8 = rapidjson::UTF8<>;
using Dom = rapidjson::GenericDocument<Utf8, rapidjson::MemoryPoolAllocator<ThrowingAllocator>, ThrowingAllocator>;
using Value = Dom::ValueType;

/// Passes the parser's events to a `Dom` while they are within the limits.
class LimitedHandler {
 public:
  explicit LimitedHandler(Dom& dom) : dom_(&dom) {}

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these by name.
  bool Null() { return counted().Null(); }
  bool Bool(bool value) { return counted().Bool(value); }
  bool Int(int value) { return Double(value); }
  bool Uint(unsigned value) { return Double(value); }
  bool Int64(std::int64_t value) { return Double(static_cast<double>(value)); }
  bool Uint64(std::uint64_t value) { return Double(static_cast<double>(value)); }
  bool Double(double value) { return counted().Double(value); }
  bool String(const char* text, rapidjson::SizeType length, bool copy) { return counted().String(text, length, copy); }
  bool Key(const char* text, rapidjson::SizeType length, bool copy) { return String(text, length, copy); }
  bool RawNumber(const char* text, rapidjson::SizeType length, bool copy) { return String(text, length, copy); }
  bool StartObject() { return deeper().StartObject(); }
  bool StartArray() { return deeper().StartArray(); }
  bool EndObject(rapidjson::SizeType count) { return shallower().EndObject(count); }
  bool EndArray(rapidjson::SizeType count) { return shallower().EndArray(count); }
  // NOLINTEND(readability-identifier-naming)

 private:
  Dom& counted() {
    require_at_most("JSON value count", ++values_, max_json_values);
    return *dom_;
  }
  Dom& deeper() {
    require_at_most("JSON nesting depth", ++depth_, max_json_depth);
    return counted();
  }
  Dom& shallower() {
    --depth_;
    return *dom_;
  }

  Dom* dom_;
  std::uint64_t values_ = 0;
  std::uint64_t depth_ = 0;
};

const Value& value_of(const void* value) { return *static_cast<const Value*>(value); }

std::string_view text_of(const Value& value) { return {value.GetString(), value.GetStringLength()}; }

std::string shown(const Value& value) {
  if (value.IsString()) return in_quotes(text_of(value));
  if (value.IsNumber()) return std::format("{:.12g}", value.GetDouble());
  if (value.IsBool()) return value.GetBool() ? "true" : "false";
  return value.IsArray() ? std::format("[{} values]", value.Size()) : "{...}";
}

}  // namespace

Json::Json(const void* value, std::string_view key)
    : value_(value && !value_of(value).IsNull() ? value : nullptr), key_(key) {}

void Json::refuse(std::string_view expected) const {
  if (!value_) fail("{} is missing", printable(key_));
  fail("{} {} is not {}", printable(key_), shown(value_of(value_)), expected);
}

Json Json::operator[](std::string_view key) const {
  if (!value_) return {nullptr, key};
  if (!value_of(value_).IsObject()) refuse("an object");
  for (const auto& member : value_of(value_).GetObject()) {
    if (text_of(member.name) == key) return {&member.value, key};
  }
  return {nullptr, key};
}

std::vector<Json> Json::members() const {
  if (!value_) return {};
  if (!value_of(value_).IsObject()) refuse("an object");
  std::vector<Json> all;
  for (const auto& member : value_of(value_).GetObject()) all.push_back({&member.value, text_of(member.name)});
  return all;
}

std::uint32_t Json::size() const {
  if (!value_) return 0;
  if (!value_of(value_).IsArray()) refuse("an array");
  return value_of(value_).Size();
}

Json Json::at(std::uint32_t index) const { return {index < size() ? &value_of(value_)[index] : nullptr, key_}; }

double Json::number() const {
  if (!value_ || !value_of(value_).IsNumber()) refuse("a number");
  const double number = value_of(value_).GetDouble();
  if (!(std::abs(number) <= std::numeric_limits<float>::max())) refuse("a finite 32-bit number");
  return number;
}

std::uint32_t Json::whole() const {
  const double value = number();
  if (value < 0 || value > std::numeric_limits<std::uint32_t>::max() || value != std::floor(value)) {
    refuse("a whole number from 0 to 4294967295");
  }
  return static_cast<std::uint32_t>(value);
}

bool Json::boolean(bool fallback) const {
  if (!value_) return fallback;
  if (!value_of(value_).IsBool()) refuse("true or false");
  return value_of(value_).GetBool();
}

bool Json::is_text() const { return value_ && value_of(value_).IsString(); }

std::string_view Json::text() const {
  if (!is_text()) refuse("a string");
  return text_of(value_of(value_));
}

void Json::read_numbers(std::span<double> numbers) const {
  if (size() != numbers.size()) refuse(std::format("{} numbers", numbers.size()));
  for (std::uint32_t i = 0; i < numbers.size(); ++i) {
    if (!at(i)) fail("{} has null in place of a number", key_);
    numbers[i] = at(i).number();
  }
}

struct JsonDocument::Tree {
  Dom dom;
};

JsonDocument::JsonDocument(char* text) : tree_(std::make_unique<Tree>()) {
  const auto parse = [text](Dom& dom) {
    // NaN and Infinity pass here, so that they are refused where they are used, with the name of their object.
    constexpr unsigned flags =
        rapidjson::kParseInsituFlag | rapidjson::kParseIterativeFlag | rapidjson::kParseNanAndInfFlag;
    rapidjson::InsituStringStream stream(text);
    LimitedHandler handler(dom);
    const rapidjson::ParseResult parsed =
        rapidjson::GenericReader<Utf8, Utf8, ThrowingAllocator>().Parse<flags>(stream, handler);
    if (!parsed.IsError()) return true;
    if (text[parsed.Offset()] == '\0') fail("is truncated: its JSON breaks off at byte {}", parsed.Offset());
    fail("invalid JSON at byte {}: {}", parsed.Offset(), rapidjson::GetParseError_En(parsed.Code()));
  };
  tree_->dom.Populate(parse);
}

JsonDocument::~JsonDocument() = default;

Json JsonDocument::root() const { return {static_cast<const Value*>(&tree_->dom), "JSON"}; }

}  // namespace farol::io
