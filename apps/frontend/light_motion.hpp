#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <glm/glm.hpp>
#include <vector>

#include "farol/renderer.hpp"

namespace farol::frontend {

/// The strategy `object` cannot cull lights that live on the GPU, so with it they move on the CPU.
inline bool moves_on_gpu(Culling strategy) { return strategy != Culling::object; }

/// Makes every light sway about its position by a tenth of its range, as bench/peers does for the other engines.
class LightMotion {
 public:
  /// Takes the lights out of `lights` until it is destroyed. With no device they stay there, and move on the CPU.
  LightMotion(WGPUDevice device, LightSet& lights, const Bounds& scene_bounds);
  LightMotion(const LightMotion&) = delete;
  LightMotion& operator=(const LightMotion&) = delete;
  ~LightMotion();

  /// Moves the lights to their positions at that time. Returns those that are on the GPU.
  GpuLights move(WGPUCommandEncoder encoder, double seconds, PassTimer* timer);

  /// Restores the lights to the scene, at their rest positions, while `edit` runs. `edit` must not add or remove any.
  void edit_at_rest(const std::function<void()>& edit);

  /// Returns the lights to their rest positions. Moves are incremental, so without this their rounding depends on
  /// earlier frames.
  void rewind();

  [[nodiscard]] const LightSet& at_rest() const { return at_rest_; }
  [[nodiscard]] std::uint64_t gpu_bytes() const { return gpu_lights_.count * sizeof(Light); }

 private:
  using Steps = std::array<glm::vec4, 64>;

  LightSet& lights_;
  LightSet at_rest_;
  float longest_reach_;
  double seconds_ = 0;
  bool rewound_ = false;
  std::vector<Light> moved_;
  GpuLights gpu_lights_;
  Owned<WGPUQueue> queue_;
  Owned<WGPUBuffer> records_;
  Owned<WGPUBuffer> steps_;
  Owned<WGPUComputePipeline> kernel_;
  Owned<WGPUBindGroup> group_;
};

}  // namespace farol::frontend
