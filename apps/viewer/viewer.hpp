#pragma once

#include <future>
#include <optional>
#include <span>
#include <string>

#include "cli/report.hpp"
#include "frontend/session.hpp"
#include "viewer/gui_renderer.hpp"
#include "viewer/window.hpp"

namespace farol::viewer {

/// A session in a window. Its functions throw `Failure`.
class Viewer {
 public:
  Viewer(NativeDevice& device, Window& window, frontend::Subject subject);

  /// Returns when the window is closed.
  void run();

  /// Runs until a newly drawn picture has been presented. Returns false if the window is closed first.
  bool show_next_picture();

  /// The file or demo that is shown.
  [[nodiscard]] const std::string& scene() const { return session_.subject()->request.scene; }

  /// The statistics of the last view.
  cli::Measurements measure();

 private:
  /// ImGui's context and its input from the window.
  struct Gui {
    Gui(Viewer& viewer, GLFWwindow* window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();
  };

  [[nodiscard]] bool is_open() const;
  void tick();
  void on_key(int key, int action, int modifiers);
  void on_drop(std::span<const char*> paths);
  void poll_loading();
  void lay_out();
  void draw_scene();
  void save_screenshot();
  void notify(std::string text, bool is_error);

  NativeDevice& device_;
  Window& window_;
  frontend::Session session_;
  Gui gui_;
  GuiRenderer gui_renderer_;

  std::optional<std::string> to_open_;
  std::future<Result<frontend::Subject>> loading_;
  std::string title_;
  std::string notice_;
  bool notice_is_error_ = false;
  frontend::Seconds notice_ends_{0};
  std::uint64_t presented_picture_ = 0;
  float scale_ = 0;
  bool panel_shown_ = true;
  bool must_present_ = true;
  bool wants_screenshot_ = false;
};

}  // namespace farol::viewer
