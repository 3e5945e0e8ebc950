#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/readout.hpp"

namespace farol::frontend {

/// The state and logic of an interactive viewer, without its window and widgets. It never blocks or throws. At each
/// tick its host runs:
///
///     up to `steps_per_tick` times: if (session.update(now)) { session.record(encoder); submit; session.submitted(); }
///
/// and calls `finished` as the GPU finishes each of those submits.
class Session {
 public:
  /// One step for a picture and one for a statistics frame, so that statistics do not lower the frame rate.
  static constexpr int steps_per_tick = 2;

  /// `request` gives the defaults of every scene.
  Session(WGPUDevice device, bool software, const Request& request);

  /// The request for loading another scene, with the settings that carry over.
  [[nodiscard]] Request request_for(std::string scene) const;
  /// Shows what was loaded. After an error, here or in its first frame, the last scene stays and `message` says why.
  void show(Result<Subject> loaded);

  /// Sets the picture's size in pixels, clamped to the device's limit.
  void resize(glm::uvec2 size);

  // Positions run from 0 to 1 across and down the picture.
  void pointer_down(int pointer, glm::dvec2 at, bool pans) { camera_.pointer_down(pointer, in_heights(at), pans); }
  void pointer_move(int pointer, glm::dvec2 at) { camera_.pointer_move(pointer, in_heights(at)); }
  void pointer_up(int pointer);
  void wheel(double notches) { camera_.wheel(notches); }
  /// Takes the web's `KeyboardEvent.code`, and returns whether the key does anything.
  bool key(std::string_view code, bool down);
  void release_all() { camera_.release_all(); }

  [[nodiscard]] std::vector<Control> controls() const;
  /// Moves the control with that key to a stop. An unknown key or stop is ignored.
  void set(std::string_view key, std::uint32_t stop);
  void reset_camera();
  /// Chooses the pixel whose lights are listed in the readings.
  void pick(std::optional<glm::dvec2> at);
  /// Statistics need extra frames, so they are gathered only while they are displayed.
  bool wants_statistics = false;

  /// Advances to `now`, which may come from any steady clock. Returns whether there is a step to record.
  bool update(Seconds now);
  void record(WGPUCommandEncoder encoder, Seconds now);
  /// Returns whether `texture` now holds a new picture.
  bool submitted() { return frames_.submitted(); }
  void finished(Seconds now) { frames_.finished(now); }

  [[nodiscard]] WGPUTexture texture() const { return frames_.texture(); }
  [[nodiscard]] const FrameLoop& frames() const { return frames_; }
  /// Whether the GPU has finished a picture of the current scene, settings and view. Animation does not count as a
  /// change.
  [[nodiscard]] bool is_settled() const { return !stale_ && frames_.readings().picture >= awaited_picture_; }
  /// Whether a frame has failed. No other is tried until something changes.
  [[nodiscard]] bool is_halted() const { return halted_; }
  /// Null until a scene has loaded.
  [[nodiscard]] const Subject* subject() const { return shown_.scene ? &shown_.scene->subject() : nullptr; }
  /// The scene's name, without its folder.
  [[nodiscard]] std::string scene_name() const;
  [[nodiscard]] const ViewerSettings& settings() const { return shown_.settings; }
  [[nodiscard]] const Camera& camera() const { return camera_.camera(); }
  [[nodiscard]] std::optional<glm::dvec2> picked() const { return picked_; }
  [[nodiscard]] Table picked_lights() const;
  /// The last error. It is cleared when a setting changes.
  [[nodiscard]] const std::string& message() const { return message_; }
  void dismiss_message() { message_.clear(); }
  /// Increases whenever a panel needs to be redrawn.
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
  /// The previous scene and its view, kept until the new scene has been drawn once.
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
