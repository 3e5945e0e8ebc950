#pragma once

#include <optional>

#include "frontend/controls.hpp"
#include "frontend/light_motion.hpp"
#include "frontend/workload.hpp"

namespace farol::frontend {

/// A subject in an interactive viewer, with its clock, its moving lights and its camera. Its functions throw `Failure`.
class LiveScene {
 public:
  LiveScene(WGPUDevice device, Subject subject) : device_(device), subject_(std::move(subject)) {}

  /// Resets the settings that do not carry over from the previous scene.
  void reset_scene_settings(ViewerSettings& settings) const;

  /// Applies the settings to the scene, and advances its clock by `elapsed` seconds.
  void update(const ViewerSettings& settings, double elapsed);
  /// Whether time changes anything.
  [[nodiscard]] bool is_in_motion(const ViewerSettings& settings) const;

  /// The camera that the settings choose, as it is now.
  [[nodiscard]] Camera camera(const ViewerSettings& settings, glm::uvec2 size) const;

  /// Encodes the lights' motion, and returns those that are on the GPU.
  GpuLights move_lights(WGPUCommandEncoder encoder, PassTimer* timer);

  [[nodiscard]] bool is_directional(std::uint32_t light) const;
  [[nodiscard]] const Subject& subject() const { return subject_; }
  [[nodiscard]] const SceneCounts& scene_counts() const { return scene_counts_; }

 private:
  WGPUDevice device_;
  Subject subject_;
  SceneCounts scene_counts_{subject_};
  double seconds_ = subject_.request.seconds;
  std::optional<std::uint32_t> animation_;
  std::optional<LightMotion> motion_;
  WGPUDevice motion_device_ = nullptr;
};

}  // namespace farol::frontend
