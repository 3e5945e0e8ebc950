#pragma once

#include <concepts>
#include <functional>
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

  bool operator==(const Error&) const = default;
};

/// A value or an `Error`, with the member functions of C++23's `std::expected<T, Error>`. It differs in four ways:
/// - An `Error` converts to a result directly, without `std::unexpected`.
/// - Only a `Status` has a default constructor, so `return {}` cannot make an empty value by mistake.
/// - `value` throws `std::runtime_error` with the error's message. `*`, `->` and `error` throw
///   `std::bad_variant_access` where those of `std::expected` are undefined.
/// - Accessors of a temporary return a value and not a reference, so `for (auto x : *make())` does not dangle.
template <class T>
class [[nodiscard]] Result {
 public:
  using value_type = T;
  using error_type = Error;

  Result()
    requires std::is_same_v<T, std::monostate>
  = default;
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  [[nodiscard]] bool has_value() const noexcept { return state_.index() == 0; }
  explicit operator bool() const noexcept { return has_value(); }

  T& operator*() & { return std::get<0>(state_); }
  const T& operator*() const& { return std::get<0>(state_); }
  T operator*() && { return std::get<0>(std::move(state_)); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }

  T& value() & {
    throw_if_error();
    return **this;
  }
  const T& value() const& {
    throw_if_error();
    return **this;
  }
  T value() && { return std::move(value()); }

  [[nodiscard]] Error& error() & { return std::get<1>(state_); }
  [[nodiscard]] const Error& error() const& { return std::get<1>(state_); }
  [[nodiscard]] Error error() && { return std::move(error()); }

  template <class U = T>
  [[nodiscard]] T value_or(U&& fallback) const& {
    return has_value() ? **this : static_cast<T>(std::forward<U>(fallback));
  }
  template <class U = T>
  [[nodiscard]] T value_or(U&& fallback) && {
    return has_value() ? std::move(**this) : static_cast<T>(std::forward<U>(fallback));
  }
  [[nodiscard]] Error error_or(const Error& fallback) const { return has_value() ? fallback : error(); }

  /// Calls `next` with the value, and returns the `Result` that it gives. An error is passed on. For a `Status`, `next`
  /// takes no argument.
  auto and_then(auto&& next) & { return chain(*this, next); }
  auto and_then(auto&& next) const& { return chain(*this, next); }
  auto and_then(auto&& next) && { return chain(std::move(*this), next); }

  /// Like `and_then`, for a function that cannot fail. One that returns nothing gives a `Status`.
  auto transform(auto&& change) & { return chain(*this, infallible(change)); }
  auto transform(auto&& change) const& { return chain(*this, infallible(change)); }
  auto transform(auto&& change) && { return chain(std::move(*this), infallible(change)); }

  /// Calls `recover` with the error, and returns the `Result` that it gives. A value is passed on.
  Result or_else(auto&& recover) const& { return has_value() ? *this : Result(std::invoke(recover, error())); }
  Result or_else(auto&& recover) && {
    return has_value() ? std::move(*this) : Result(std::invoke(recover, std::move(error())));
  }

  /// Replaces an error by the `Error` that `change` makes of it.
  Result transform_error(auto&& change) const& { return or_else(change); }
  Result transform_error(auto&& change) && { return std::move(*this).or_else(change); }

  template <class... Arguments>
  T& emplace(Arguments&&... arguments) {
    return state_.template emplace<0>(std::forward<Arguments>(arguments)...);
  }
  void swap(Result& other) noexcept(std::is_nothrow_swappable_v<std::variant<T, Error>>) { state_.swap(other.state_); }

  /// Also compares with a plain value or an `Error`, since each converts to a result.
  friend bool operator==(const Result& a, const Result& b)
    requires std::equality_comparable<T>
  {
    return a.state_ == b.state_;
  }

 private:
  void throw_if_error() const {
    if (!has_value()) throw std::runtime_error(error().message);
  }

  template <class Self>
  static auto chain(Self&& self, auto&& next) {
    const auto call = [&] {
      if constexpr (std::is_same_v<T, std::monostate>) {
        return std::invoke(next);
      } else {
        return std::invoke(next, std::get<0>(std::forward<Self>(self).state_));
      }
    };
    return self.has_value() ? call() : decltype(call())(self.error());
  }

  /// Wraps `change` so that it returns a `Result`.
  static auto infallible(auto& change) {
    return [&change]<class... Value>(Value&&... value) {
      using Changed = std::remove_cvref_t<std::invoke_result_t<decltype(change), Value...>>;
      if constexpr (std::is_void_v<Changed>) {
        std::invoke(change, std::forward<Value>(value)...);
        return Result<std::monostate>();
      } else {
        return Result<Changed>(std::invoke(change, std::forward<Value>(value)...));
      }
    };
  }

  std::variant<T, Error> state_;
};

/// Success, written `{}`, or an `Error`. It takes the place of `std::expected<void, Error>`.
using Status = Result<std::monostate>;

}  // namespace farol
