#include <vector>

#include "cli/program.hpp"
#include "viewer/viewer.hpp"

namespace farol::viewer {
namespace {

void view(const cli::Arguments& given) {
  if (!given.statistics.empty()) frontend::or_fail(check_writable(given.statistics));
  const Desktop desktop;
  cli::Arguments arguments = given;
  arguments.size = Desktop::fit(arguments.size);
  frontend::Subject subject = cli::open_subject(arguments);
  NativeDevice device = cli::open_device(arguments);
  Window window(device, arguments.size);
  Viewer viewer(device, window, std::move(subject));
  viewer.run();
  if (!arguments.statistics.empty()) frontend::or_fail(write_file(arguments.statistics, to_json(viewer.measure())));
}

}  // namespace
}  // namespace farol::viewer

int main(int argc, char** argv) {
  std::vector<const char*> words{"farol", "view"};
  words.insert(words.end(), argv + 1, argv + argc);
  return farol::cli::run_program(words, farol::viewer::view);
}
