#include "viewer/viewer.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

#include <algorithm>
#include <filesystem>
#include <format>

#include "cli/program.hpp"
#include "cli/signals.hpp"
#include "viewer/input.hpp"
#include "viewer/panel.hpp"

namespace farol::viewer {
namespace {

using frontend::or_fail;
using frontend::Seconds;

constexpr Seconds idle_tick(1.0 / 60);
constexpr Seconds notice_time(4);

Seconds now() { return Seconds(glfwGetTime()); }

}  // namespace

Viewer::Gui::Gui(Viewer& viewer, GLFWwindow* window) {
  static constexpr auto viewer_of = [](GLFWwindow* of) { return static_cast<Viewer*>(glfwGetWindowUserPointer(of)); };
  glfwSetWindowUserPointer(window, &viewer);
  glfwSetKeyCallback(window, [](GLFWwindow* of, int key, int, int action, int modifiers) {
    viewer_of(of)->on_key(key, action, modifiers);
  });
  glfwSetDropCallback(window, [](GLFWwindow* of, int count, const char** paths) {
    viewer_of(of)->on_drop({paths, static_cast<std::size_t>(count)});
  });
  glfwSetWindowRefreshCallback(window, [](GLFWwindow* of) { viewer_of(of)->must_present_ = true; });
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().Fonts->AddFontDefaultVector();
  ImGui_ImplGlfw_InitForOther(window, true);
}

Viewer::Gui::~Gui() {
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

Viewer::Viewer(NativeDevice& device, Window& window, frontend::Subject subject)
    : device_(device),
      window_(window),
      session_(device.get(), device.is_software(), subject.request),
      gui_(*this, window.get()),
      gui_renderer_(device.get(), window.format()) {
  session_.show(std::move(subject));
}

void Viewer::run() {
  while (is_open()) tick();
}

bool Viewer::show_next_picture() {
  const std::uint64_t last = presented_picture_;
  if (session_.is_settled()) session_.reset_camera();
  while (is_open() && presented_picture_ == last) {
    tick();
    if (session_.is_halted()) throw frontend::Failure{session_.message()};
  }
  return is_open();
}

bool Viewer::is_open() const { return !glfwWindowShouldClose(window_.get()); }

void Viewer::tick() {
  poll_loading();
  const bool visible = window_.size().x > 0 && window_.size().y > 0;
  if (visible) {
    session_.resize(window_.size());
    // The window shows its panel before the first picture, which may take long.
    if (ImGui::GetFrameCount() > 1) draw_scene();
    if (wants_screenshot_ && session_.is_settled()) save_screenshot();
    lay_out();
    must_present_ |= gui_renderer_.upload(*ImGui::GetDrawData());
  }
  const auto draw = [&](WGPUCommandEncoder encoder, WGPUTexture target) {
    gui_renderer_.draw(encoder, *ImGui::GetDrawData(), target);
  };
  if (!visible || !must_present_ || !window_.present(draw)) return glfwWaitEventsTimeout(idle_tick.count());
  must_present_ = false;
  presented_picture_ = session_.frames().readings().picture;
  glfwPollEvents();
}

cli::Measurements Viewer::measure() {
  session_.wants_statistics = true;
  session_.set("playing", 0);
  session_.release_all();
  while (!(session_.is_settled() && session_.frames().has_statistics()) && !session_.is_halted()) draw_scene();
  const frontend::Readings& readings = session_.frames().readings();
  if (!readings.statistics) throw frontend::Failure{session_.message()};
  return {*readings.statistics, readings.resources};
}

void Viewer::draw_scene() {
  const Seconds start = now();
  for (int step = 0; step < frontend::Session::steps_per_tick && session_.update(start); ++step) {
    or_fail(device_.submit([&](WGPUCommandEncoder encoder) {
      session_.record(encoder, now());
      return Status();
    }));
    must_present_ |= session_.submitted();
    or_fail(device_.wait());
    session_.finished(now());
    if (now() - start > idle_tick) break;
  }
}

void Viewer::lay_out() {
  if (const float scale = ImGui_ImplGlfw_GetContentScaleForWindow(window_.get()); scale != scale_)
    set_style(scale_ = scale);
  if (std::string title = session_.scene_name() + " - farol"; title != title_)
    glfwSetWindowTitle(window_.get(), (title_ = std::move(title)).c_str());

  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
  pass_mouse(session_);
  show_picture(session_);
  session_.wants_statistics = false;
  if (panel_shown_) {
    if (std::optional<std::string> chosen = show_settings(session_)) to_open_ = std::move(chosen);
  }
  show_readings(session_, device_.adapter_name(), !panel_shown_);
  if (loading_.valid() || now() < notice_ends_) {
    show_notice(notice_, notice_is_error_);
  } else if (!session_.message().empty()) {
    show_notice(session_.message(), true);
  }
  ImGui::Render();
}

void Viewer::on_key(int key, int action, int modifiers) {
  if (action == GLFW_REPEAT) return;
  if (action == GLFW_RELEASE) {
    session_.key(code_of(key), false);
  } else if (modifiers & GLFW_MOD_CONTROL) {
    if (key == GLFW_KEY_Q || key == GLFW_KEY_W) glfwSetWindowShouldClose(window_.get(), GLFW_TRUE);
  } else if (key == GLFW_KEY_P || key == GLFW_KEY_F12) {
    wants_screenshot_ = true;
  } else if (key == GLFW_KEY_H) {
    panel_shown_ = !panel_shown_;
  } else {
    session_.key(code_of(key), true);
  }
}

void Viewer::on_drop(std::span<const char*> paths) {
  if (paths.empty()) return;
  // A .gltf may be dropped along with its files.
  const auto scene = std::ranges::find_if(paths, frontend::is_scene_file);
  to_open_ = scene == paths.end() ? paths.front() : *scene;
}

void Viewer::poll_loading() {
  if (loading_.valid() && loading_.wait_for(Seconds(0)) == std::future_status::ready) {
    Result<frontend::Subject> loaded = loading_.get();
    if (!loaded) cli::tell(loaded.error().message);
    session_.show(std::move(loaded));
    notice_ends_ = {};
  }
  if (!to_open_ || loading_.valid()) return;
  notify(std::format("Loading {}...", *to_open_), false);
  loading_ = std::async(std::launch::async, frontend::try_load_subject,
                        session_.request_for(*std::exchange(to_open_, std::nullopt)));
}

void Viewer::save_screenshot() {
  wants_screenshot_ = false;
  std::string name;
  std::error_code unknown;
  for (int number = 1; name.empty() || std::filesystem::exists(name, unknown); ++number)
    name = std::format("farol-{:04}.png", number);
  WGPUTexture picture = session_.texture();
  const cli::DeferSignals deferred(name);
  const Status written =
      write_png(name, {wgpuTextureGetWidth(picture), wgpuTextureGetHeight(picture), or_fail(device_.read(picture))});
  notify(written ? "Saved " + name : written.error().message, !written);
  cli::tell(notice_);
}

void Viewer::notify(std::string text, bool is_error) {
  notice_ = std::move(text);
  notice_is_error_ = is_error;
  notice_ends_ = now() + notice_time;
}

}  // namespace farol::viewer
