#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

namespace farol {

/// What went wrong, for a person to read: it names the object, the value and the limit.
struct Error {
  std::string message;

  /// The same error with `context` and a colon in front.
  [[nodiscard]] Error within(std::string_view context) const { return {std::string(context) + ": " + message}; }
};

/// A value or an `Error`, with the interface of C++23's `std::expected`. Its operators and `error` throw
/// `std::bad_variant_access` for the side that it does not hold.
template <class T>
class [[nodiscard]] Result {
 public:
  Result()
    requires std::is_same_v<T, std::monostate>
  = default;
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() & { return std::get<0>(state_); }
  const T& operator*() const& { return std::get<0>(state_); }
  T operator*() && { return std::get<0>(std::move(state_)); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  /// The value. For an error it throws `std::runtime_error` with the message.
  T value() && {
    if (!*this) throw std::runtime_error(error().message);
    return *std::move(*this);
  }
  [[nodiscard]] const Error& error() const { return std::get<1>(state_); }

 private:
  std::variant<T, Error> state_;
};

/// Success, written `{}`, or an `Error`.
using Status = Result<std::monostate>;

}  // namespace farol
