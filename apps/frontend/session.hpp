#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/readout.hpp"

namespace farol::frontend {

/// All of an interactive front end but its window and its widgets. It never waits or throws. Its host does, at each
/// tick:
///
///     up to `steps_per_tick` times: if (session.update(now)) { session.record(encoder); submit; session.submitted(); }
///
/// and calls `finished` as the GPU finishes each of those submits.
class Session {
 public:
  /// A picture, and a frame for statistics that would otherwise take a picture's turn.
  static constexpr int steps_per_tick = 2;

  /// `request` gives the defaults of every scene.
  Session(WGPUDevice device, bool software, const Request& request);

  /// What to load for another scene, with the settings that stay.
  [[nodiscard]] Request request_for(std::string scene) const;
  /// Shows what was loaded. After an error, here or in its first frame, the last scene stays and `message` says why.
  void show(Result<Subject> loaded);

  /// In pixels, and at most what the device allows.
  void resize(glm::uvec2 size);

  // Positions are in shares of the picture's width and height.
  void pointer_down(int pointer, glm::dvec2 at, bool pans) { camera_.pointer_down(pointer, in_heights(at), pans); }
  void pointer_move(int pointer, glm::dvec2 at) { camera_.pointer_move(pointer, in_heights(at)); }
  void pointer_up(int pointer);
  void wheel(double notches) { camera_.wheel(notches); }
  /// Takes the web's `KeyboardEvent.code`, and returns whether the key does anything.
  bool key(std::string_view code, bool down);
  void release_all() { camera_.release_all(); }

  [[nodiscard]] std::vector<Control> controls() const;
  /// Moves the control with that key to a stop. There being no such control or stop does nothing.
  void set(std::string_view key, std::uint32_t stop);
  void reset_camera();
  /// Keeps the lights of a pixel in the readings.
  void pick(std::optional<glm::dvec2> at);
  /// Statistics cost frames of their own, so they are gathered only while someone looks.
  bool wants_statistics = false;

  /// Moves on to `now`, on any steady clock. Returns whether there is a step to record.
  bool update(Seconds now);
  void record(WGPUCommandEncoder encoder, Seconds now);
  /// Returns whether `texture` now holds a new picture.
  bool submitted() { return frames_.submitted(); }
  void finished(Seconds now) { frames_.finished(now); }

  [[nodiscard]] WGPUTexture texture() const { return frames_.texture(); }
  [[nodiscard]] const FrameLoop& frames() const { return frames_; }
  /// Whether the GPU has finished a picture of the present scene, settings and view, but for the passing of time.
  [[nodiscard]] bool is_settled() const { return !stale_ && frames_.readings().picture >= awaited_picture_; }
  /// Whether a frame has failed, and none is tried until something is changed.
  [[nodiscard]] bool is_halted() const { return halted_; }
  /// Null until a scene has loaded.
  [[nodiscard]] const Subject* subject() const { return shown_.scene ? &shown_.scene->subject() : nullptr; }
  /// Without its folder.
  [[nodiscard]] std::string scene_name() const;
  [[nodiscard]] const ViewerSettings& settings() const { return shown_.settings; }
  [[nodiscard]] const Camera& camera() const { return camera_.camera(); }
  [[nodiscard]] std::optional<glm::dvec2> picked() const { return picked_; }
  [[nodiscard]] Table picked_lights() const;
  /// What last went wrong, until something is changed.
  [[nodiscard]] const std::string& message() const { return message_; }
  void dismiss_message() { message_.clear(); }
  /// Grows whenever a panel would show something else.
  [[nodiscard]] std::uint64_t revision() const { return revision_ + frames_.readings().revision; }

 private:
  struct Shown {
    std::unique_ptr<LiveScene> scene;
    ViewerSettings settings;
  };

  [[nodiscard]] glm::dvec2 in_heights(glm::dvec2 at) const { return at * glm::dvec2(size_) / glm::dvec2(size_.y); }
  [[nodiscard]] ViewerSettings settings_as_seen() const;
  void change(const ViewerSettings& settings);
  void invalidate();
  void start_picture();
  void fail(std::string message);

  WGPUDevice device_;
  Request defaults_;
  glm::uvec2 size_;
  Shown shown_;
  CameraControls camera_;
  /// The last scene and its view, until the new one has proved that it can be drawn.
  std::optional<std::pair<Shown, CameraControls>> fallback_;
  FrameLoop frames_;
  std::optional<glm::dvec2> picked_;
  std::string message_;

  std::optional<Seconds> now_;
  Seconds unshown_time_{0};
  bool stale_ = false;
  bool halted_ = false;
  std::uint64_t awaited_picture_ = 1;
  std::uint64_t revision_ = 0;
};

}  // namespace farol::frontend
