#pragma once
// Inside this layer bad input is thrown, and gains context on its way up. The public functions return it as an `Error`.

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

/// The fault is the caller's, who asked for a part that the file does not have.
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

/// Runs `work`, and puts `describe()` in front of its failure. Success costs no text.
template <class Describe, class Work>
decltype(auto) within(const Describe& describe, const Work& work) {
  try {
    return work();
  } catch (const Failure& failure) {
    throw Failure(Error{failure.what()}.within(describe()).message);
  }
}

/// Text from a file, made safe for a terminal: controls and broken UTF-8 are replaced, and great lengths are cut.
std::string printable(std::string_view text);

/// The same, in double quotes.
std::string in_quotes(std::string_view text);

}  // namespace farol::io
