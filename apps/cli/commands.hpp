#pragma once

#include <string_view>

#include "cli/arguments.hpp"
#include "farol/native_device.hpp"
#include "frontend/subject.hpp"

namespace farol::cli {

/// Prints a line on stderr.
void tell(std::string_view message);

/// Opens the device, and says so if it is a software one.
NativeDevice open_device(const Arguments& arguments);

/// Loads the subject, and says so if the studio is lighting it.
Subject open_subject(const Arguments& arguments);

void run_render(const Arguments& arguments);
void run_bench(const Arguments& arguments);
void run_info(const Arguments& arguments);

}  // namespace farol::cli
