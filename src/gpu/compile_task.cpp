#include "gpu/compile_task.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

namespace farol::gpu {
namespace {

class CompilePool {
 public:
  void add(const CompileTask* owner, std::packaged_task<void()> work) {
    std::unique_lock lock(mutex_);
    if (queue_.size() >= idle_threads_) try_to_add_thread();
    if (threads_ == 0) {
      lock.unlock();
      return work();
    }
    queue_.push_back({owner, std::move(work)});
    has_work_.notify_one();
  }

  void move_to_front(const CompileTask* owner) {
    const std::scoped_lock lock(mutex_);
    const auto entry = std::ranges::find(queue_, owner, &Entry::owner);
    if (entry != queue_.end()) queue_.splice(queue_.begin(), queue_, entry);
  }

  void cancel(const CompileTask* owner) {
    const std::scoped_lock lock(mutex_);
    queue_.remove_if([&](const Entry& entry) { return entry.owner == owner; });
  }

 private:
  struct Entry {
    const CompileTask* owner;
    std::packaged_task<void()> work;
  };

  void try_to_add_thread() {
    static const unsigned cores = std::max(std::thread::hardware_concurrency(), 1U);
    if (threads_ == cores) return;
    try {
      std::thread([this] { serve(); }).detach();
    } catch (const std::system_error&) {
      return;  // The threads that did start share the work.
    }
    ++threads_;
    ++idle_threads_;
  }

  [[noreturn]] void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      has_work_.wait(lock, [&] { return !queue_.empty(); });
      std::packaged_task<void()> work = std::move(queue_.front().work);
      queue_.pop_front();
      --idle_threads_;
      lock.unlock();
      work();
      lock.lock();
      ++idle_threads_;
    }
  }

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::list<Entry> queue_;
  unsigned threads_ = 0;
  unsigned idle_threads_ = 0;
};

/// Never destroyed, because its threads never end. A thread that ended could run a driver's thread-local destructors
/// after that driver was unloaded.
CompilePool& pool() {
  static auto* const shared = new CompilePool;
  return *shared;
}

}  // namespace

CompileTask::CompileTask(std::function<void()> work) {
  // What the work has captured is released before the task counts as done, and so before its device can be.
  std::packaged_task<void()> task([work = std::move(work)]() mutable { std::exchange(work, nullptr)(); });
  result_ = task.get_future();
  pool().add(this, std::move(task));
}

CompileTask::~CompileTask() {
  if (done()) return;
  // A cancelled task breaks its promise, which ends the wait at once.
  pool().cancel(this);
  result_.wait();
}

bool CompileTask::done() const { return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

void CompileTask::wait() const {
  if (!done()) pool().move_to_front(this);
  result_.get();
}

}  // namespace farol::gpu
