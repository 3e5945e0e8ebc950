#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "frontend/live_scene.hpp"

namespace farol::frontend {

/// What the GPU last reported. It arrives a frame or two late.
struct Readings {
  std::vector<PassTime> passes;
  std::optional<Statistics> statistics;
  std::optional<PixelLights> probe;
  std::optional<float> exposure;
  ResourceUse resources;
  double rate = 0;             ///< Frames a second, or 0 while nothing changes.
  Seconds encoding{0};         ///< The CPU time to encode a picture.
  Seconds frame{0};            ///< From the start of a picture until the GPU had finished it.
  std::uint64_t picture = 0;   ///< The number of the last finished picture, counted from 1.
  std::uint64_t revision = 0;  ///< Increases whenever the other members change enough to be shown again.
};

/// Draws frames without ever blocking. Each submit is called a step, and a slow frame takes several, one for each
/// strip. Between pictures it draws the two diagnostic frames in which statistics are counted.
class FrameLoop {
 public:
  struct Picture {
    Camera camera;
    RendererOptions renderer;
    DrawOptions options;
    glm::uvec2 size{0};
  };

  FrameLoop(WGPUDevice device, bool software) : device_(device), software_(software), timer_(device) {}

  /// Abandons any unfinished frame, starts a picture and returns its number. Throws `Failure` if the picture would hang
  /// the device.
  std::uint64_t start(const Picture& picture, const SceneCounts& scene_counts, Seconds now);
  /// Starts the next statistics frame for the last picture, if one is due. While pictures are being drawn continuously,
  /// statistics take at most a tenth of the time.
  void start_statistics_frame(Seconds now);
  void abandon_frame();
  /// To be called at each tick at which there is nothing to draw.
  void rest(Seconds now);
  /// These discard the readings of a scene or a pixel that is no longer shown, including readbacks still in flight.
  void forget_statistics();
  void forget_probe();

  /// How long the frame that is being drawn has taken so far, if there is one.
  [[nodiscard]] std::optional<Seconds> age(Seconds now) const;
  [[nodiscard]] bool is_drawing_statistics() const { return frame_ && frame_->statistics_view; }
  /// Whether the statistics are those of the last picture.
  [[nodiscard]] bool has_statistics() const { return readings().statistics && !next_statistics_view_ && is_idle(); }
  /// The share of a picture that has been drawn.
  [[nodiscard]] double progress() const;
  /// Whether the GPU is ready for another step.
  [[nodiscard]] bool has_room() const;
  [[nodiscard]] bool is_idle() const { return !frame_ && in_flight_.empty(); }

  /// Encodes the next step. Throws `Failure`.
  void record(WGPUCommandEncoder encoder, LiveScene& scene, Seconds now);
  /// To be called when the encoder has been submitted. Returns whether the step completes a picture.
  bool submitted();
  /// To be called when the GPU has finished each step.
  void finished(Seconds now);

  /// The last complete picture, in RGBA8 and sRGB-encoded; null before the first.
  [[nodiscard]] WGPUTexture texture() const { return shown_.get(); }
  [[nodiscard]] const Picture& picture() const { return picture_; }
  [[nodiscard]] const Readings& readings() const { return inbox_->readings; }

 private:
  struct Frame {
    Seconds started;
    std::optional<Show> statistics_view;  ///< The diagnostic view, if this is a statistics frame.
    std::uint64_t number = 0;
    bool timed = false;
    std::uint32_t next_row = 0;
    Seconds encoding{0};
  };

  struct Step {
    Seconds started;
    bool is_strip = false;
    std::optional<Frame> completes;
  };

  /// Shared with the readback callbacks, which may run after the loop is destroyed. A callback from an earlier
  /// generation is ignored.
  struct Inbox {
    Readings readings;
    std::uint64_t statistics_generation = 0;
    std::uint64_t probe_generation = 0;
  };

  void read_after_picture(const Frame& frame);

  WGPUDevice device_;
  bool software_;
  PassTimer timer_;
  std::optional<Renderer> renderer_;
  Picture picture_;
  Workload workload_;
  StripPacer pacer_;
  std::optional<Frame> frame_;
  std::deque<Step> in_flight_;
  Owned<WGPUTexture> shown_;
  Owned<WGPUTexture> spare_;
  std::shared_ptr<Inbox> inbox_ = std::make_shared<Inbox>();

  std::optional<Show> next_statistics_view_;  ///< Empty once the last picture has its statistics.
  bool drawable_ = false;                     ///< Whether the last picture was completed.
  std::uint64_t pictures_started_ = 0;
  Seconds last_timed_{-1};
  Seconds last_picture_{0};
  std::optional<Seconds> run_started_;  ///< When the frame rate was last measured.
  std::uint32_t run_length_ = 0;
  Seconds next_statistics_time_{0};
};

}  // namespace farol::frontend
