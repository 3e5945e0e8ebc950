#include "cli/console.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <iostream>

#include "frontend/failure.hpp"

namespace farol::cli {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
  throw frontend::Failure{std::string("standard output: cannot be written: ") + std::strerror(errno)};
}

void tell(std::string_view message) { std::cerr << "farol: " << message << '\n'; }

void reserve_standard_streams() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // `open` takes the lowest free number. Writes to /dev/full fail, also if it is opened again as /dev/stdout.
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/full", O_RDONLY);
  }
}

}  // namespace farol::cli
