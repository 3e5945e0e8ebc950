#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <format>

#include "cli/commands.hpp"

namespace farol::cli {
namespace {

/// The viewer is a separate executable, so that the other commands need no windowing libraries.
void become_viewer(char** argv) {
  std::string viewer = std::filesystem::read_symlink("/proc/self/exe").replace_filename("farol-view");
  argv[1] = viewer.data();
  execv(viewer.c_str(), argv + 1);
  throw Failure{std::format("{} cannot be started: {}", viewer, std::strerror(errno))};
}

}  // namespace
}  // namespace farol::cli

int main(int argc, char** argv) {
  using namespace farol::cli;
  return run_program({argv, argv + argc}, [argv](const Arguments& arguments) {
    switch (arguments.command) {
      case Command::render:
        return run_render(arguments);
      case Command::view:
        return become_viewer(argv);
      case Command::bench:
        return run_bench(arguments);
      case Command::info:
        return run_info(arguments);
    }
  });
}
