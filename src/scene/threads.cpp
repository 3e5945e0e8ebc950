#include "scene/threads.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace farol {

void run_on_all_cores(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count == 1) return task(0);
  std::atomic<std::size_t> next = 0;
  std::mutex failure_mutex;
  std::size_t failed_index = count;
  std::exception_ptr failure;

  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        task(index);
      } catch (...) {
        next = count;  // Every lower index is already taken, and will finish.
        const std::scoped_lock lock(failure_mutex);
        if (index < failed_index) failure = std::current_exception();
        failed_index = std::min(failed_index, index);
      }
    }
  };

  const std::size_t thread_count = std::min<std::size_t>(count, std::thread::hardware_concurrency());
  std::vector<std::thread> others;
  others.reserve(thread_count);
  while (others.size() + 1 < thread_count) {
    try {
      others.emplace_back(work);
    } catch (const std::exception&) {
      break;  // Out of threads or of memory. The threads that did start share the work, and must still be joined.
    }
  }
  work();
  for (std::thread& thread : others) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace farol
