#include "farol/pass_timer.hpp"

#include <algorithm>
#include <utility>

#include "gpu/platform.hpp"
#include "gpu/readback.hpp"

namespace farol {
namespace {

constexpr std::uint32_t max_passes = 256;

struct Interval {
  std::uint64_t begin;
  std::uint64_t end;
};

}  // namespace

PassTimer::PassTimer(WGPUDevice device) : device_(device) {
  wgpuDeviceAddRef(device);
  if (!wgpuDeviceHasFeature(device, WGPUFeatureName_TimestampQuery)) return;
  const WGPUQuerySetDescriptor queries{.type = WGPUQueryType_Timestamp, .count = 2 * max_passes};
  queries_.reset(wgpuDeviceCreateQuerySet(device, &queries));
  const WGPUBufferDescriptor resolved{.usage = WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc,
                                      .size = max_passes * sizeof(Interval)};
  resolved_.reset(wgpuDeviceCreateBuffer(device, &resolved));
}

std::optional<PassTimer::Queries> PassTimer::add_pass(std::string_view name) {
  if (names_.size() == max_passes) return {};
  const auto begin = static_cast<std::uint32_t>(2 * names_.size());
  names_.emplace_back(name);
  if (!queries_) return {};
  return Queries{queries_.get(), begin, begin + 1};
}

void PassTimer::collect(std::function<void(std::vector<PassTime>)> done) {
  const auto count = static_cast<std::uint32_t>(names_.size());
  if (count == 0 || !queries_) {
    names_.clear();
    done({});
    return;
  }
  gpu::submit(device_.get(), [&](WGPUCommandEncoder encoder) {
    wgpuCommandEncoderResolveQuerySet(encoder, queries_.get(), 0, 2 * count, resolved_.get(), 0);
  });
  const double tick_ms =
      gpu::nanoseconds_per_timestamp(Owned<WGPUQueue>(wgpuDeviceGetQueue(device_.get())).get()) / 1e6;
  gpu::read_values<Interval>(
      device_.get(), resolved_.get(), count,
      [names = std::exchange(names_, {}), tick_ms, done = std::move(done)](const std::vector<Interval>& intervals) {
        std::vector<PassTime> times;
        for (std::size_t i = 0; i < intervals.size(); ++i) {
          auto time = std::ranges::find(times, names[i], &PassTime::name);
          if (time == times.end()) time = times.insert(time, {names[i]});
          // A timestamp counter may be reset in the middle of a pass.
          time->milliseconds +=
              tick_ms * static_cast<double>(std::max(intervals[i].end, intervals[i].begin) - intervals[i].begin);
        }
        done(std::move(times));
      });
}

}  // namespace farol
