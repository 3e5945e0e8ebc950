#include "viewer/screen.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <format>
#include <optional>
#include <stdexcept>
#include <utility>

// Included last, because Xlib defines common words as macros.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace farol::test {

Process::Process(const std::string& command) {
  const std::array<const char*, 4> words{"sh", "-c", command.c_str(), nullptr};
  if (posix_spawnp(&id_, "sh", nullptr, nullptr, const_cast<char* const*>(words.data()), environ) != 0)
    throw std::runtime_error("could not run " + command);
}

Process::~Process() {
  if (id_ != 0 && kill(id_, SIGTERM) == 0) wait();
}

int Process::wait() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

struct VirtualScreen::State {
  std::optional<Process> server;
  std::string name;
  std::unique_ptr<Display, int (*)(Display*)> connection{nullptr, XCloseDisplay};

  [[nodiscard]] Display* display() const { return connection.get(); }
  [[nodiscard]] Atom atom(const char* text) const { return XInternAtom(display(), text, False); }

  [[nodiscard]] Window window() const {
    Window unused = 0;
    Window* children = nullptr;
    unsigned count = 0;
    XQueryTree(display(), DefaultRootWindow(display()), &unused, &unused, &children, &count);
    Window shown = 0;
    for (unsigned i = 0; i < count; ++i) {
      XWindowAttributes attributes;
      if (XGetWindowAttributes(display(), children[i], &attributes) && attributes.map_state == IsViewable)
        shown = children[i];
    }
    XFree(children);
    return shown;
  }

  void set_text(Window on, Atom property, Atom type, const std::string& text) const {
    XChangeProperty(display(), on, property, type, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
  }
};

bool VirtualScreen::is_available() {
  return Process("{ command -v Xvfb && command -v xdotool; } >/dev/null").wait() == 0;
}

VirtualScreen::VirtualScreen(int width, int height) : state_(std::make_unique<State>()) {
  // The server finds a free number, and writes it when it is ready.
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("no pipe");
  state_->server.emplace(
      std::format("exec Xvfb -displayfd {} -screen 0 {}x{}x24 -nolisten tcp 2>/dev/null", ends[1], width, height));
  close(ends[1]);
  state_->name = ":";
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) state_->name += digit;
  close(ends[0]);
  if (state_->name != ":") state_->connection.reset(XOpenDisplay(state_->name.c_str()));
  if (!state_->connection) throw std::runtime_error("Xvfb did not start");
  // A window may be destroyed between two requests.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
}

VirtualScreen::~VirtualScreen() = default;

std::string VirtualScreen::environment() const { return "exec env -u WAYLAND_DISPLAY DISPLAY=" + state_->name; }

void VirtualScreen::xdotool(const std::string& arguments) const {
  if (Process(environment() + " xdotool " + arguments).wait() != 0) throw std::runtime_error("xdotool " + arguments);
}

void VirtualScreen::set_dpi(int dpi) {
  state_->set_text(DefaultRootWindow(state_->display()), XA_RESOURCE_MANAGER, XA_STRING,
                   std::format("Xft.dpi: {}\n", dpi));
  XSync(state_->display(), False);
}

std::string VirtualScreen::title() {
  XTextProperty name{};
  if (!XGetWMName(state_->display(), state_->window(), &name)) return "";
  std::string title(name.value, name.value + name.nitems);
  XFree(name.value);
  return title;
}

Image VirtualScreen::grab() {
  const Window window = state_->window();
  XWindowAttributes size;
  if (!XGetWindowAttributes(state_->display(), window, &size)) return {};
  XImage* pixels = XGetImage(state_->display(), window, 0, 0, size.width, size.height, AllPlanes, ZPixmap);
  if (!pixels) return {};
  Image image{static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)};
  for (int i = 0; i < size.width * size.height; ++i) {
    const unsigned long pixel = XGetPixel(pixels, i % size.width, i / size.width);
    for (const unsigned long channel : {pixel >> 16, pixel >> 8, pixel, 255UL}) image.rgba.push_back(channel & 255);
  }
  XDestroyImage(pixels);
  return image;
}

void VirtualScreen::resize(int width, int height) {
  xdotool(std::format("windowsize {} {} {}", state_->window(), width, height));
}

void VirtualScreen::drop(const std::filesystem::path& file) {
  Display* display = state_->display();
  const Window target = state_->window();
  const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(display, state_->atom("XdndSelection"), source, CurrentTime);
  const auto send = [&](const char* message, std::array<unsigned long, 4> words) {
    XEvent event{
        .xclient = {.type = ClientMessage, .window = target, .message_type = state_->atom(message), .format = 32}};
    event.xclient.data.l[0] = static_cast<long>(source);
    std::ranges::copy(words, event.xclient.data.l + 1);
    XSendEvent(display, target, False, NoEventMask, &event);
  };
  constexpr unsigned long version = 5;
  send("XdndEnter", {version << 24, state_->atom("text/uri-list")});
  send("XdndDrop", {0, CurrentTime});

  XEvent event{};
  while (event.type != SelectionRequest) XNextEvent(display, &event);
  const XSelectionRequestEvent request = event.xselectionrequest;
  state_->set_text(request.requestor, request.property, request.target, "file://" + file.string() + "\r\n");
  event = {.xselection = {.type = SelectionNotify,
                          .requestor = request.requestor,
                          .selection = request.selection,
                          .target = request.target,
                          .property = request.property}};
  XSendEvent(display, request.requestor, False, NoEventMask, &event);
  XSync(display, False);
}

}  // namespace farol::test
