#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <memory>

#include "farol/native_device.hpp"

struct GLFWwindow;

namespace farol::viewer {

/// The connection to the desktop. Without one it throws a `Failure` that points to `render`.
class Desktop {
 public:
  Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  /// As much of `size` as the screen has room for.
  static glm::uvec2 fit(glm::uvec2 size);
};

/// A window that a device can draw in. Its functions throw `Failure`.
class Window {
 public:
  Window(NativeDevice& device, glm::uvec2 size);

  [[nodiscard]] GLFWwindow* get() const { return window_.get(); }
  [[nodiscard]] WGPUTextureFormat format() const { return format_; }
  /// In pixels; 0 while it is an icon.
  [[nodiscard]] glm::uvec2 size() const;

  /// Shows what `draw` encodes. Returns false if the window had no texture to give just now.
  bool present(const std::function<void(WGPUCommandEncoder, WGPUTexture)>& draw);

 private:
  NativeDevice& device_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  std::unique_ptr<WGPUSurfaceImpl, void (*)(WGPUSurface)> surface_;
  WGPUTextureFormat format_ = WGPUTextureFormat_Undefined;
  glm::uvec2 configured_size_{0};
};

}  // namespace farol::viewer
