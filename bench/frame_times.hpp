#pragma once

#include <chrono>
#include <format>
#include <string>
#include <vector>

#include "cli/median.hpp"
#include "cli/thread_clock.hpp"
#include "farol/native_device.hpp"

namespace farol::bench {

using Milliseconds = std::chrono::duration<double, std::milli>;

double milliseconds_of(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return Milliseconds(std::chrono::steady_clock::now() - start).count();
}

struct FrameTimes {
  double draw_ms = 0;   ///< The median CPU time in `draw`.
  double cpu_ms = 0;    ///< The same, including the submit.
  double frame_ms = 0;  ///< The mean wall time, until the GPU has finished.

  [[nodiscard]] std::string json_members() const {
    return std::format(R"("draw_ms": {:.3f}, "cpu_ms": {:.3f}, "frame_ms": {:.3f})", draw_ms, cpu_ms, frame_ms);
  }
};

/// Each frame is a `change()` and a `draw(encoder)`. Three are in flight, as in a running program.
FrameTimes time_frames(NativeDevice& device, int count, const auto& change, const auto& draw) {
  std::vector<double> draw_ms;
  std::vector<double> cpu_ms;
  const auto timed_draw = [&](WGPUCommandEncoder encoder) {
    Status drawn;
    draw_ms.push_back(milliseconds_of([&] { drawn = draw(encoder); }));
    return drawn;
  };
  const double total_ms = milliseconds_of([&] {
    for (int frame = 0; frame < count; ++frame) {
      change();
      const std::chrono::nanoseconds start = cli::thread_time();
      device.submit(timed_draw).value();
      cpu_ms.push_back(Milliseconds(cli::thread_time() - start).count());
      device.wait(2).value();
    }
    device.wait().value();
  });
  return {cli::median(draw_ms), cli::median(cpu_ms), total_ms / count};
}

}  // namespace farol::bench
