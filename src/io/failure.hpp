#pragma once
// Inside this layer, bad input throws an exception whose message gains context as it propagates. The public functions
// catch it and return an `Error`.

#include <cstdint>
#include <format>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "farol/result.hpp"

namespace farol::io {

class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller asked for a scene or a variant that the file does not have. The file itself is not at fault.
class UnknownChoice : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[noreturn]] void fail_with(std::string_view format, std::format_args arguments);

template <class... Arguments>
[[noreturn]] void fail(std::format_string<const Arguments&...> format, const Arguments&... arguments) {
  fail_with(format.get(), std::make_format_args(arguments...));
}

/// The value of `result`, or its error thrown.
template <class T>
T require(Result<T> result) {
  if (!result) throw Failure(result.error().message);
  return *std::move(result);
}

void require_at_most(std::string_view name, std::uint64_t value, std::uint64_t limit);

/// Runs `work`. If it fails, `describe()` is called and put in front of the message.
template <class Describe, class Work>
decltype(auto) within(const Describe& describe, const Work& work) {
  try {
    return work();
  } catch (const Failure& failure) {
    throw Failure(Error{failure.what()}.within(describe()).message);
  }
}

/// Text from a file, made safe for a terminal: control characters and invalid UTF-8 are replaced, and
/// long text is truncated.
std::string printable(std::string_view text);

/// The same, in double quotes.
std::string in_quotes(std::string_view text);

}  // namespace farol::io
