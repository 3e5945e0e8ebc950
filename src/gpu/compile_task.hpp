#pragma once

#include <functional>
#include <future>

namespace farol::gpu {

/// Work for the threads that compile pipelines. All devices share these threads, and there is at most one for each
/// core, since every compile that is under way holds many megabytes.
class CompileTask {
 public:
  /// Queues the work. If the process cannot start even one thread, the work is done before this returns.
  explicit CompileTask(std::function<void()> work);
  CompileTask(const CompileTask&) = delete;
  CompileTask& operator=(const CompileTask&) = delete;
  /// Cancels work that has not started, and waits for work that has.
  ~CompileTask();

  [[nodiscard]] bool done() const;
  /// Moves the work to the front of the queue and waits for it. Throws what the work threw.
  void wait() const;

 private:
  std::shared_future<void> result_;
};

}  // namespace farol::gpu
