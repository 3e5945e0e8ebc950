#pragma once

#include <string>
#include <string_view>

#include "cli/arguments.hpp"
#include "farol/native_device.hpp"

namespace farol::cli {

/// Ends the program with a message and an exit status.
struct Failure {
  std::string message;
  int status = exit_failure;
};

template <class T>
T or_fail(Result<T> result, int status = exit_failure) {
  if (!result) throw Failure{result.error().message, status};
  return *std::move(result);
}

/// Prints a line on stderr.
void tell(std::string_view message);

/// Opens the device, and says so if it is a software one.
NativeDevice open_device(const Arguments& arguments);

void run_render(const Arguments& arguments);
void run_bench(const Arguments& arguments);
void run_info(const Arguments& arguments);

}  // namespace farol::cli
