#pragma once

#include <string>
#include <utility>

#include "farol/result.hpp"

namespace farol::frontend {

inline constexpr int exit_failure = 1;
inline constexpr int exit_bad_usage = 2;

/// Thrown when a request cannot be carried out. A program that ends because of it exits with `status`.
struct Failure {
  std::string message;
  int status = exit_failure;
};

template <class T>
T or_fail(Result<T> result, int status = exit_failure) {
  if (!result) throw Failure{result.error().message, status};
  return *std::move(result);
}

}  // namespace farol::frontend
