#include <chrono>
#include <format>
#include <utility>
#include <vector>

#include "cli/median.hpp"
#include "cli/output_paths.hpp"
#include "cli/program.hpp"
#include "viewer/viewer.hpp"

namespace farol::viewer {
namespace {

using Clock = std::chrono::steady_clock;

void print_times(Viewer& viewer, std::uint32_t frames, Clock::time_point start) {
  std::vector<double> waits_ms;
  while (waits_ms.size() <= frames) {
    if (!viewer.show_next_picture()) throw frontend::Failure{"the window was closed before its frames were timed"};
    const Clock::time_point now = Clock::now();
    waits_ms.push_back(std::chrono::duration<double, std::milli>(now - std::exchange(start, now)).count());
  }
  cli::print(std::format(R"({{"first_picture_ms":{:.1f},"frame_ms":{:.3f},"frames":{}}})", waits_ms.front(),
                         cli::median(std::vector(waits_ms.begin() + 1, waits_ms.end())), frames) +
             '\n');
}

void view(const cli::Arguments& given) {
  const Clock::time_point start = Clock::now();
  const Desktop desktop;
  cli::Arguments arguments = given;
  arguments.size = Desktop::fit(arguments.size);
  frontend::Subject subject = cli::open_subject(arguments);
  // Any scene may be dropped on the window.
  NativeDevice device = cli::open_device(arguments, true);
  Window window(device, arguments.size);
  Viewer viewer(device, window, std::move(subject));
  arguments.frames ? print_times(viewer, *arguments.frames, start) : viewer.run();
  frontend::or_fail(device.wait());
  if (arguments.statistics.empty()) return;
  // A dropped file may have replaced the scene that the path was checked against.
  arguments.scene = viewer.scene();
  cli::check_outputs(arguments);
  write_statistics(arguments, to_json(viewer.measure()));
}

}  // namespace
}  // namespace farol::viewer

int main(int argc, char** argv) {
  std::vector<const char*> words{"farol", "view"};
  words.insert(words.end(), argv + 1, argv + argc);
  return farol::cli::run_program(words, farol::viewer::view);
}
