#pragma once
// A private virtual screen for a test, and the programs on it.

#include <sys/types.h>

#include <filesystem>
#include <memory>
#include <string>

#include "farol/image.hpp"

namespace farol::test {

/// A shell command that runs beside the test, and ends with it.
class Process {
 public:
  explicit Process(const std::string& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Returns its exit status, or -1 if a signal ended it.
  int wait();

 private:
  pid_t id_ = 0;
};

/// Xvfb, with no window manager.
class VirtualScreen {
 public:
  static bool is_available();

  VirtualScreen(int width, int height);
  ~VirtualScreen();

  /// The variable assignments that make a shell command use this screen.
  [[nodiscard]] std::string environment() const;
  void xdotool(const std::string& arguments) const;
  void set_dpi(int dpi);

  /// These describe the only window, and are empty while there is none.
  std::string title();
  Image grab();
  void resize(int width, int height);
  /// Drops a file on the window by the XDND protocol, as a file manager does.
  void drop(const std::filesystem::path& file);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farol::test
