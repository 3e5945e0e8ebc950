#pragma once
// The program's standard output and standard error.

#include <string_view>

namespace farol::cli {

/// Writes to stdout at once. Throws `Failure` if that fails, so that lost output is never reported as success.
void print(std::string_view text);

/// Prints a line on stderr, after the program's name.
void tell(std::string_view message);

/// Occupies any standard descriptor that the program was started without. Otherwise the next file to be opened would
/// take its number, and receive what is printed.
void reserve_standard_streams();

}  // namespace farol::cli
