#pragma once
// A file is written under a temporary name and then renamed. These keep a signal from ending the program in between.

#include <filesystem>

namespace farol::cli {

void install_signal_handlers();

/// While one exists on any thread, a signal that would end the program waits for it. A second Ctrl+C does not wait.
class DeferSignals {
 public:
  /// Does nothing if `output` is a stream: that has no temporary file, and writing to it may block for ever.
  explicit DeferSignals(const std::filesystem::path& output);
  DeferSignals(const DeferSignals&) = delete;
  DeferSignals& operator=(const DeferSignals&) = delete;
  ~DeferSignals();

 private:
  bool active_;
};

}  // namespace farol::cli
