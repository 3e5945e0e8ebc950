#pragma once

#include <chrono>
#include <ctime>

namespace farol::cli {

/// The CPU time of the calling thread. It excludes the time that a submit spends waiting, which on a software adapter
/// is most of a frame.
inline std::chrono::nanoseconds thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace farol::cli
