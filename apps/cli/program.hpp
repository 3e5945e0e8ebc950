#pragma once
// What every command starts from, the viewer's program included.

#include <functional>
#include <span>
#include <string_view>

#include "cli/arguments.hpp"
#include "farol/native_device.hpp"
#include "frontend/subject.hpp"

namespace farol::cli {

/// Parses a command line and runs `command`. Returns the exit status, after printing what went wrong.
int run_program(std::span<const char* const> words, const std::function<void(const Arguments&)>& command);

/// Prints a line on stderr.
void tell(std::string_view message);

/// Opens the device, and says so if it is a software one.
NativeDevice open_device(const Arguments& arguments);

/// Loads the subject, and says so if the studio is lighting it.
Subject open_subject(const Arguments& arguments);

}  // namespace farol::cli
