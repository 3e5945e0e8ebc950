#include "cli/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

#include "cli/output_paths.hpp"

namespace farol::cli {
namespace {

std::atomic<int> writers = 0;
std::atomic<int> pending_signal = 0;
static_assert(std::atomic<int>::is_always_lock_free, "a signal handler uses them");

/// Ends the program as the signal would have, so that its parent sees the cause.
void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_signal(int signal) {
  // Other signals wait even if they are repeated, because `timeout` sends its SIGTERM twice.
  const bool is_second_interrupt = pending_signal.exchange(signal) == SIGINT && signal == SIGINT;
  if (is_second_interrupt || writers == 0) die_of(signal);
}

void finish_writing() {
  if (--writers == 0 && pending_signal != 0) die_of(pending_signal);
}

}  // namespace

void install_signal_handlers() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2}) {
    // A signal that the parent has ignored, as nohup does, stays ignored.
    if (std::signal(signal, on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // A write past the limit on file sizes then fails like any other.
  std::signal(SIGXFSZ, SIG_IGN);
}

DeferSignals::DeferSignals(const std::filesystem::path& output) : active_(!is_stream(output)) {
  if (!active_) return;
  ++writers;
  if (pending_signal == 0) return;
  // The program is ending, so no new file is started. The last of the other writers ends it.
  finish_writing();
  for (;;) pause();
}

DeferSignals::~DeferSignals() {
  if (active_) finish_writing();
}

}  // namespace farol::cli
