#include "viewer/window.hpp"

#include <algorithm>
#include <cstdlib>
#include <format>
#include <glm/common.hpp>
#include <span>

#include "frontend/failure.hpp"

// Included last, because Xlib defines common words such as `Status` as macros.
#define GLFW_EXPOSE_NATIVE_WAYLAND
#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#undef Status

namespace farol::viewer {
namespace {

using frontend::Failure;
using frontend::or_fail;

const char* last_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description ? description : "no reason was given";
}

GLFWwindow* open_window(glm::ivec2 size) {
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  GLFWwindow* window = glfwCreateWindow(size.x, size.y, "farol", nullptr, nullptr);
  if (!window) throw Failure{std::format("the window could not be opened: {}", last_error())};
  return window;
}

WGPUSurface make_surface(WGPUInstance instance, GLFWwindow* window) {
  const auto make = [&](const WGPUChainedStruct& source) {
    const WGPUSurfaceDescriptor descriptor{.nextInChain = &source};
    return wgpuInstanceCreateSurface(instance, &descriptor);
  };
  if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) {
    const WGPUSurfaceSourceWaylandSurface source{
        {.sType = WGPUSType_SurfaceSourceWaylandSurface}, glfwGetWaylandDisplay(), glfwGetWaylandWindow(window)};
    return make(source.chain);
  }
  const WGPUSurfaceSourceXlibWindow source{
      {.sType = WGPUSType_SurfaceSourceXlibWindow}, glfwGetX11Display(), glfwGetX11Window(window)};
  return make(source.chain);
}

}  // namespace

Desktop::Desktop() {
  // Probing for a Wayland display that is not there prints an error.
  if (!std::getenv("WAYLAND_DISPLAY")) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit()) return;
  throw Failure{
      std::format("view needs a display, and there is none ({}). To draw a picture without one, use "
                  "`farol render SCENE -o picture.png`",
                  last_error())};
}

Desktop::~Desktop() { glfwTerminate(); }

glm::uvec2 Desktop::fit(glm::uvec2 size) {
  glm::ivec2 room(0);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
  return room.x > 0 && room.y > 0 ? glm::min(size, glm::uvec2(room)) : size;
}

Window::Window(NativeDevice& device, glm::uvec2 size)
    : device_(device),
      window_(open_window(size), glfwDestroyWindow),
      surface_(make_surface(device.instance(), get()), wgpuSurfaceRelease) {
  WGPUSurfaceCapabilities capabilities{};
  wgpuSurfaceGetCapabilities(surface_.get(), device.adapter(), &capabilities);
  // The pictures are already sRGB-encoded, so the surface must not encode them again.
  for (const WGPUTextureFormat format : std::span(capabilities.formats, capabilities.formatCount)) {
    if (format == WGPUTextureFormat_BGRA8Unorm || format == WGPUTextureFormat_RGBA8Unorm) format_ = format;
  }
  wgpuSurfaceCapabilitiesFreeMembers(capabilities);
  if (format_ == WGPUTextureFormat_Undefined) {
    throw Failure{std::format("{} cannot draw on this display; `farol render` needs none", device.adapter_name())};
  }
}

glm::uvec2 Window::size() const {
  glm::ivec2 size(0);
  if (!glfwGetWindowAttrib(get(), GLFW_ICONIFIED)) glfwGetFramebufferSize(get(), &size.x, &size.y);
  return size;
}

bool Window::present(const std::function<void(WGPUCommandEncoder, WGPUTexture)>& draw) {
  WGPULimits limits{};
  wgpuDeviceGetLimits(device_.get(), &limits);
  const glm::uvec2 wanted = glm::min(size(), limits.maxTextureDimension2D);
  if (wanted.x == 0 || wanted.y == 0) return false;
  if (wanted != configured_size_) {
    const WGPUSurfaceConfiguration configuration{.device = device_.get(),
                                                 .format = format_,
                                                 .usage = WGPUTextureUsage_RenderAttachment,
                                                 .width = wanted.x,
                                                 .height = wanted.y,
                                                 .presentMode = WGPUPresentMode_Fifo};
    wgpuSurfaceConfigure(surface_.get(), &configuration);
    or_fail(device_.wait());
    configured_size_ = wanted;
  }
  WGPUSurfaceTexture current{};
  wgpuSurfaceGetCurrentTexture(surface_.get(), &current);
  const Owned<WGPUTexture> texture(current.texture);
  if (current.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal) configured_size_ = {};
  if (!texture) return false;
  or_fail(device_.submit([&](WGPUCommandEncoder encoder) {
    draw(encoder, texture.get());
    return Status();
  }));
  wgpuSurfacePresent(surface_.get());
  return true;
}

}  // namespace farol::viewer
