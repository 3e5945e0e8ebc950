#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <memory>

#include "farol/native_device.hpp"

struct GLFWwindow;

namespace farol::viewer {

/// The connection to the display server. Without a display it throws a `Failure` that suggests `farol render`.
class Desktop {
 public:
  Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  /// Shrinks `size` to fit the screen.
  static glm::uvec2 fit(glm::uvec2 size);
};

/// A window that a device can draw in. Its functions throw `Failure`.
class Window {
 public:
  Window(NativeDevice& device, glm::uvec2 size);

  [[nodiscard]] GLFWwindow* get() const { return window_.get(); }
  [[nodiscard]] WGPUTextureFormat format() const { return format_; }
  /// In pixels, or 0 while the window is minimised.
  [[nodiscard]] glm::uvec2 size() const;

  /// Presents what `draw` encodes. Returns false if the surface had no texture available.
  bool present(const std::function<void(WGPUCommandEncoder, WGPUTexture)>& draw);

 private:
  NativeDevice& device_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  std::unique_ptr<WGPUSurfaceImpl, void (*)(WGPUSurface)> surface_;
  WGPUTextureFormat format_ = WGPUTextureFormat_Undefined;
  glm::uvec2 configured_size_{0};
};

}  // namespace farol::viewer
