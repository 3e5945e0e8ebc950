#include <algorithm>
#include <format>
#include <map>

#include "cli/commands.hpp"
#include "cli/median.hpp"
#include "cli/progress.hpp"
#include "cli/report.hpp"
#include "cli/thread_clock.hpp"

namespace farol::cli {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr std::size_t frames_in_flight = 3;
constexpr std::uint32_t batches = 5;
constexpr Seconds warm_up(0.5);
constexpr Seconds timed_by_default(2);
// On a GPU, a frame slower than this is drawn in strips.
constexpr Seconds slowest_whole_frame(0.5);

/// Draws consecutive frames as a running program would, with several in flight.
class Run {
 public:
  Run(NativeDevice& device, Offscreen& offscreen, const Subject& subject, double first_second)
      : device_(device), offscreen_(offscreen), subject_(subject), first_second_(first_second) {}

  bool in_strips = false;
  std::vector<double> cpu_ms;

  /// Returns the mean wall time of a frame, until the GPU has finished the last one.
  Seconds frames(std::uint32_t count, PassTimer* timer = nullptr) {
    DrawOptions options = subject_.options;
    options.timer = timer;
    const Clock::time_point start = Clock::now();
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::chrono::nanoseconds cpu_before = thread_time();
      ++frame_;
      offscreen_.seek(first_second_ + frame_ / 60.0);
      Camera camera = subject_.camera;
      camera.world_from_view[3].x += 0.01F * std::sin(0.1F * static_cast<float>(frame_));
      if (in_strips) {
        offscreen_.draw(camera, options);
      } else {
        offscreen_.submit(camera, options);
      }
      cpu_ms.push_back(Milliseconds(thread_time() - cpu_before).count());
      or_fail(device_.wait(frames_in_flight - 1));
    }
    or_fail(device_.wait());
    return (Clock::now() - start) / count;
  }

  std::vector<PassTime> pass_medians(std::uint32_t count) {
    PassTimer timer(device_.get());
    std::vector<PassTime> passes;
    std::map<std::string, std::vector<double>> samples;
    for (std::uint32_t i = 0; i < count; ++i) {
      frames(1, &timer);
      timer.collect([&](std::vector<PassTime> times) { passes = std::move(times); });
      or_fail(device_.wait());
      for (const PassTime& pass : passes) samples[pass.name].push_back(pass.milliseconds);
    }
    for (PassTime& pass : passes) pass.milliseconds = median(samples[pass.name]);
    return passes;
  }

 private:
  NativeDevice& device_;
  Offscreen& offscreen_;
  const Subject& subject_;
  double first_second_;
  std::uint32_t frame_ = 0;
};

std::optional<double> assignment_ms(const Timings& timings, Culling strategy) {
  if (strategy == Culling::object) return timings.cpu;
  if (timings.passes.empty()) return {};
  double sum = 0;
  for (const PassTime& pass : timings.passes) {
    if (std::ranges::count(assignment_passes, pass.name) > 0) sum += pass.milliseconds;
  }
  return sum;
}

BenchResult bench(NativeDevice& device, Subject& subject, const Arguments& arguments, Culling strategy) {
  BenchResult result{strategy, device.adapter_name(), {}, {.statistics = {.lights = subject.scene.lights.size()}}};
  Progress progress(name_of(strategy));
  const Seconds slowest(arguments.slowest_frame_seconds);
  Offscreen offscreen(device, subject, arguments, strategy, WGPUTextureFormat_RGBA8Unorm);
  if (!offscreen.can_assign(slowest)) return result;

  Timings timings;
  const Clock::time_point start = Clock::now();
  offscreen.warm(subject.options);
  timings.warm = Milliseconds(Clock::now() - start).count();
  if (!offscreen.draw(subject.camera, subject.options, slowest)) return result;

  // The pools of light lists grow to their final size during these two frames.
  Run run(device, offscreen, subject, arguments.seconds);
  run.in_strips = !device.is_software();
  run.frames(1);
  Seconds frame = run.frames(1);
  if (frame > slowest) return result;
  run.in_strips = run.in_strips && frame > slowest_whole_frame;
  const auto frames_within = [&](Seconds time, double most) {
    return static_cast<std::uint32_t>(std::min(time / frame, most));
  };
  if (const std::uint32_t count = frames_within(warm_up, 500); count > 0) frame = run.frames(count);

  timings.frames = arguments.frames.value_or(std::max(frames_within(timed_by_default, 2000), 3U));
  run.cpu_ms.clear();
  std::vector<double> batch_ms;
  for (std::uint32_t done = 0; done < timings.frames;) {
    progress.show((0.1 + 0.8 * done / timings.frames));
    const std::uint32_t count = std::min((timings.frames + batches - 1) / batches, timings.frames - done);
    batch_ms.push_back(Milliseconds(run.frames(count)).count());
    done += count;
  }
  timings.frame = median(batch_ms);
  timings.cpu = median(run.cpu_ms);
  progress.show(0.9);
  timings.passes = run.pass_medians(std::max(frames_within(warm_up, 15), 1U));
  timings.assign = assignment_ms(timings, strategy);
  offscreen.seek(arguments.seconds);
  result.measurements = offscreen.measure();
  result.timings = std::move(timings);
  return result;
}

}  // namespace

void run_bench(const Arguments& arguments) {
  Subject subject = open_subject(arguments);
  NativeDevice device = open_device(arguments, needs_large_buffers(subject.scene));
  std::vector<BenchResult> results;
  std::string statistics;
  for (const Culling strategy : arguments.strategies) {
    const BenchResult& result = results.emplace_back(bench(device, subject, arguments, strategy));
    if (arguments.json) print(to_json(result));
    if (result.timings) statistics += to_json(result.measurements);
  }
  if (!arguments.json) {
    print(std::format("{} lights at {}x{} with MSAA {}, on {}\n\n", subject.scene.lights.size(), arguments.size.x,
                      arguments.size.y, arguments.renderer.samples, device.adapter_name()));
    print(to_table(results));
  }
  if (arguments.statistics.empty()) return;
  if (statistics.empty()) throw Failure{"every strategy was too slow, so there are no statistics for --stats"};
  write_statistics(arguments, statistics);
}

}  // namespace farol::cli
