#pragma once

#include <chrono>
#include <optional>

#include "cli/commands.hpp"
#include "frontend/light_motion.hpp"
#include "frontend/workload.hpp"

namespace farol::cli {

using Clock = std::chrono::steady_clock;

/// All that `--stats` reports.
struct Measurements {
  Statistics statistics;
  ResourceUse resources;
};

/// Draws a subject into a texture with one culling strategy. Its functions throw `Failure`.
class Offscreen {
 public:
  Offscreen(NativeDevice& device, Subject& subject, const Arguments& arguments, Culling strategy,
            WGPUTextureFormat format);

  /// Sets the time of the next frames, and poses the subject's scene and camera for it.
  void seek(double seconds);
  /// Sets the size of the next frames, which may be no larger than the first.
  void resize(glm::uvec2 size);

  /// Whether the lights can be assigned without tripping a driver's watchdog, and in about `limit`.
  [[nodiscard]] bool can_assign(Seconds limit = Seconds::max()) const;

  /// Uploads the scene and compiles its pipelines.
  void warm(const DrawOptions& options);

  /// Submits a whole frame, and does not wait.
  void submit(const Camera& camera, DrawOptions options);

  /// Draws a frame and waits for it. A slow frame is split into strips, one for each submit, because a driver resets a
  /// GPU that is busy for seconds. Returns false if it gave up after `limit`.
  bool draw(const Camera& camera, DrawOptions options, Seconds limit = Seconds::max());

  /// Draws the diagnostic frames in which statistics are counted. Call it after an ordinary frame, whose use of
  /// resources it reports.
  Measurements measure();

  /// The statistics of the last frame, without those that are counted per pixel.
  Statistics statistics();
  /// The slots of the last frame's lights that light nothing.
  std::vector<std::uint32_t> walled_in_lights();
  /// The exposure of the last frame.
  float exposure();
  std::vector<std::uint8_t> read_texels();

 private:
  NativeDevice& device_;
  Subject& subject_;
  glm::uvec2 size_;
  Workload workload_;
  Renderer renderer_;
  Owned<WGPUTexture> target_;
  Owned<WGPUTextureView> target_view_{wgpuTextureCreateView(target_.get(), nullptr)};
  std::optional<LightMotion> motion_;
  double seconds_;
  bool has_watchdog_ = false;  ///< Whether the driver's watchdog limits the time of light assignment.
};

}  // namespace farol::cli
