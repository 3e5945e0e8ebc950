#include "frontend/session.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "frontend/failure.hpp"

namespace farol::frontend {
namespace {

// WebGPU's default limit.
constexpr std::uint32_t longest_side = 8192;
// Limits how far the camera and the clock jump after a stall.
constexpr Seconds longest_tick(0.25);
// When the camera moves, a frame that is drawn in strips is abandoned only if it has already taken this long.
constexpr Seconds max_stale_frame_time(1);

bool same_view(const Camera& a, const Camera& b) {
  return a.world_from_view == b.world_from_view &&
         reversed_clip_from_view(a.projection, 1) == reversed_clip_from_view(b.projection, 1);
}

/// Runs `work`, and returns the message of its failure, if any.
std::optional<std::string> failure_of(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const Failure& failure) {
    return failure.message;
  } catch (const std::bad_alloc&) {
    return "out of memory";
  }
}

}  // namespace

Session::Session(WGPUDevice device, bool software, const Request& request)
    : device_(device),
      defaults_(request),
      size_(glm::min(request.size, longest_side)),
      shown_{.settings = ViewerSettings{static_cast<const Settings&>(request)}},
      frames_(device, software) {
  static_cast<SceneChoices&>(defaults_) = {};
}

Request Session::request_for(std::string scene) const {
  Request request = defaults_;
  request.scene = std::move(scene);
  request.size = size_;
  request.scatter.count = shown_.settings.scatter.count;
  return request;
}

void Session::show(Result<Subject> loaded) {
  ++revision_;
  if (!loaded) {
    message_ = loaded.error().message;
    return;
  }
  const ViewerSettings before = shown_.settings;
  if (shown_.scene && !fallback_) fallback_.emplace(std::move(shown_), camera_);
  shown_ = {std::make_unique<LiveScene>(device_, *std::move(loaded)), before};
  shown_.scene->reset_scene_settings(shown_.settings);
  pick({});
  change(shown_.settings);
  reset_camera();
}

void Session::resize(glm::uvec2 size) {
  size = glm::clamp(size, 1U, longest_side);
  if (std::exchange(size_, size) != size) invalidate();
}

void Session::pointer_up(int pointer) {
  if (const std::optional<glm::dvec2> clicked = camera_.pointer_up(pointer)) pick(*clicked / in_heights({1, 1}));
}

bool Session::key(std::string_view code, bool down) {
  if (camera_.key(code, down)) return true;
  if (!down) return false;
  ViewerSettings settings = shown_.settings;
  if (code == "KeyR") {
    reset_camera();
  } else if (code == "Enter") {
    pick(glm::dvec2(0.5));
  } else if (code == "Escape") {
    dismiss_message();
    if (picked_) pick({});
  } else if (code == "KeyF") {
    settings.navigation = settings.navigation == Navigation::fly ? Navigation::orbit : Navigation::fly;
    change(settings);
  } else if (code == "Space") {
    settings.playing = !settings.playing;
    change(settings);
  } else {
    return false;
  }
  return true;
}

std::vector<Control> Session::controls() const {
  return shown_.scene ? make_controls(settings_as_seen(), shown_.scene->subject()) : std::vector<Control>();
}

void Session::set(std::string_view key, std::uint32_t stop) {
  const std::vector<Control> all = controls();
  const auto control = std::ranges::find(all, key, &Control::key);
  if (control == all.end() || stop >= control->stop_count) return;
  ViewerSettings settings = settings_as_seen();
  control->set(settings, stop);
  change(settings);
  if (key == "camera") reset_camera();
}

/// The settings, with the exposure that the picture has now.
ViewerSettings Session::settings_as_seen() const {
  ViewerSettings settings = shown_.settings;
  settings.last_exposure =
      settings.draw.exposure.value_or(frames_.readings().exposure.value_or(settings.last_exposure));
  return settings;
}

void Session::reset_camera() {
  if (!shown_.scene) return;
  const Subject& subject = shown_.scene->subject();
  camera_.start_from(shown_.scene->camera(shown_.settings, size_), subject.bounds,
                     shown_.settings.camera == 0 ? in_scene(subject.scene, subject.request.target) : std::nullopt);
  invalidate();
}

void Session::pick(std::optional<glm::dvec2> at) {
  picked_ = at;
  frames_.forget_probe();
  invalidate();
}

std::string Session::scene_name() const {
  const std::string& scene = subject() ? subject()->request.scene : "";
  return scene.substr(scene.rfind('/') + 1);
}

Table Session::picked_lights() const {
  return shown_.scene ? probe_table(frames_.readings(), *shown_.scene, frames_.picture()) : Table();
}

void Session::change(const ViewerSettings& settings) {
  shown_.settings = settings;
  camera_.navigation = settings.navigation;
  camera_.speed = settings.speed;
  message_.clear();
  frames_.forget_statistics();
  invalidate();
}

void Session::invalidate() {
  frames_.abandon_frame();
  stale_ = true;
  halted_ = false;
  ++revision_;
}

bool Session::update(Seconds now) {
  const Seconds elapsed = std::min(now - now_.value_or(now), longest_tick);
  now_ = now;
  if (!shown_.scene || halted_) return false;
  camera_.advance(elapsed.count());
  if (shown_.scene->is_in_motion(shown_.settings)) unshown_time_ += elapsed;
  if (!same_view(camera_.camera(), frames_.picture().camera)) {
    stale_ = true;
    if (frames_.age(now) > (frames_.is_drawing_statistics() ? Seconds(0) : max_stale_frame_time))
      frames_.abandon_frame();
  }
  if (!frames_.has_room()) return false;
  if (!stale_ && !shown_.scene->is_in_motion(shown_.settings)) frames_.rest(now);
  if (wants_statistics && !stale_) frames_.start_statistics_frame(now);
  if (!frames_.age(now) && (stale_ || unshown_time_ > Seconds(0))) {
    if (std::optional<std::string> fault = failure_of([&] { start_picture(); })) fail(*std::move(fault));
  }
  return frames_.age(now).has_value();
}

void Session::start_picture() {
  const ViewerSettings& settings = shown_.settings;
  LiveScene& scene = *shown_.scene;
  scene.update(settings, std::exchange(unshown_time_, {}).count());
  camera_.follow(scene.camera(settings, size_));

  FrameLoop::Picture picture{camera_.camera(), settings.renderer, settings.draw, size_};
  if (picked_) picture.options.probe = glm::clamp(*picked_ * glm::dvec2(size_), glm::dvec2(0), glm::dvec2(size_ - 1U));
  const std::uint64_t number = frames_.start(picture, scene.scene_counts(), *now_);
  if (std::exchange(stale_, false)) awaited_picture_ = number;
}

void Session::record(WGPUCommandEncoder encoder, Seconds now) {
  if (std::optional<std::string> fault = failure_of([&] { frames_.record(encoder, *shown_.scene, now); })) {
    fail(*std::move(fault));
  } else {
    fallback_.reset();
  }
}

void Session::fail(std::string message) {
  frames_.abandon_frame();
  halted_ = !fallback_;
  if (fallback_) {
    message = Error{message}.within(scene_name()).message;
    std::tie(shown_, camera_) = *std::exchange(fallback_, std::nullopt);
    stale_ = true;
  }
  message_ = std::move(message);
  ++revision_;
}

}  // namespace farol::frontend
