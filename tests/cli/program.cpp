#include "cli/program.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <format>

namespace farol::test {

Outcome Program::farol(const std::string& arguments) {
  const std::string command =
      std::format("cd '{}' && '{}' >stdout 2>stderr {}", (folder / ".").string(), FAROL_PROGRAM, arguments);
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor): the words are the test's own.
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents("stdout"), contents("stderr")};
}

Outcome Program::must(const std::string& arguments) {
  Outcome outcome = farol(arguments);
  EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome.messages;
  return outcome;
}

HdrImage Program::exr(std::string_view name) const { return *load_hdr_image(folder / name); }

}  // namespace farol::test
