#pragma once

#include <optional>

#include "frontend/controls.hpp"
#include "frontend/light_motion.hpp"
#include "frontend/workload.hpp"

namespace farol::frontend {

/// A subject while it is looked at: its clock, its lights and its camera. Its functions throw `Failure`.
class LiveScene {
 public:
  LiveScene(WGPUDevice device, Subject subject) : device_(device), subject_(std::move(subject)) {}

  /// Resets the settings that do not carry over from the previous scene.
  void reset_scene_settings(ViewerSettings& settings) const;

  /// Brings the scene in line with the settings, `elapsed` seconds on.
  void update(const ViewerSettings& settings, double elapsed);
  /// Whether time changes anything.
  [[nodiscard]] bool is_in_motion(const ViewerSettings& settings) const;

  /// The camera that the settings choose, as it is now.
  [[nodiscard]] Camera camera(const ViewerSettings& settings, glm::uvec2 size) const;

  /// Encodes the lights' motion, and returns those that are on the GPU.
  GpuLights move_lights(WGPUCommandEncoder encoder, PassTimer* timer);

  [[nodiscard]] bool is_directional(std::uint32_t light) const;
  [[nodiscard]] const Subject& subject() const { return subject_; }
  [[nodiscard]] const Census& census() const { return census_; }

 private:
  WGPUDevice device_;
  Subject subject_;
  Census census_{subject_};
  double seconds_ = subject_.request.seconds;
  std::optional<std::uint32_t> animation_;
  std::optional<LightMotion> motion_;
  WGPUDevice motion_device_ = nullptr;
};

}  // namespace farol::frontend
