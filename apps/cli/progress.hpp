#pragma once

#include <memory>
#include <string_view>

namespace indicators {
class ProgressBar;
}

namespace farol::cli {

/// A progress bar on stderr, if that is a terminal. It is erased when it is destroyed.
class Progress {
 public:
  explicit Progress(std::string_view label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `share_done` runs from 0 to 1.
  void show(double share_done);

 private:
  std::unique_ptr<indicators::ProgressBar> bar_;
};

}  // namespace farol::cli
