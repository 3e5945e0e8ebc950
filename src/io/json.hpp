#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/gtc/type_ptr.hpp>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace farol::io {

/// A value in a `JsonDocument`, or the absence of one; null counts as absent. Reading it as the wrong type fails with
/// a message that gives its key and value. So does reading an absent value without a fallback.
class Json {
 public:
  Json() = default;

  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] std::string_view key() const { return key_; }

  /// A member. Every member of an absent object is absent. `key` must outlive the result.
  Json operator[](std::string_view key) const;
  [[nodiscard]] std::vector<Json> members() const;

  /// An array's length; 0 if it is absent.
  [[nodiscard]] std::uint32_t size() const;
  [[nodiscard]] Json at(std::uint32_t index) const;

  /// A number that is finite as a float too.
  [[nodiscard]] double number() const;
  [[nodiscard]] double number(double fallback) const { return *this ? number() : fallback; }
  [[nodiscard]] float real() const { return static_cast<float>(number()); }
  [[nodiscard]] float real(float fallback) const { return *this ? real() : fallback; }

  /// A whole number, however it is written.
  [[nodiscard]] std::uint32_t whole() const;
  [[nodiscard]] std::uint32_t whole(std::uint32_t fallback) const { return *this ? whole() : fallback; }

  [[nodiscard]] bool boolean(bool fallback) const;

  [[nodiscard]] bool is_text() const;
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::string_view text(std::string_view fallback) const { return *this ? text() : fallback; }

  /// An array with as many numbers as `fallback`, a vector or matrix of doubles.
  template <class Numbers>
  [[nodiscard]] Numbers numbers(Numbers fallback) const {
    if (*this) read_numbers({glm::value_ptr(fallback), sizeof(Numbers) / sizeof(double)});
    return fallback;
  }

  /// Looks this value up in a table of integers or strings, and fails if it is not there.
  template <class T>
  [[nodiscard]] T by_code(std::initializer_list<std::pair<std::uint32_t, T>> table) const {
    return look_up(table, whole());
  }
  template <class T>
  [[nodiscard]] T by_word(std::initializer_list<std::pair<std::string_view, T>> table) const {
    return look_up(table, text());
  }

  /// Fails with "KEY VALUE is not `expected`".
  [[noreturn]] void refuse(std::string_view expected) const;

 private:
  friend class JsonDocument;
  Json(const void* value, std::string_view key);

  void read_numbers(std::span<double> numbers) const;

  template <class Key, class T>
  [[nodiscard]] T look_up(std::initializer_list<std::pair<Key, T>> table, Key found) const {
    for (const auto& [known, meaning] : table) {
      if (known == found) return meaning;
    }
    refuse("one of its known values");
  }

  const void* value_ = nullptr;  // Opaque, so that one file alone compiles the parser.
  std::string_view key_;
};

class JsonDocument {
 public:
  /// Parses text that ends with a zero, in place: it is overwritten, and must outlive the document.
  explicit JsonDocument(char* text);
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;
  ~JsonDocument();

  [[nodiscard]] Json root() const;

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

}  // namespace farol::io
