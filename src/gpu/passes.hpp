#pragma once
// Passes that end with their scope, and are timed under their name.

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <string_view>

#include "farol/pass_timer.hpp"
#include "farol/webgpu.hpp"

namespace farol::gpu {

inline constexpr std::uint32_t workgroups_per_row = 1 << 15;

/// Where commands go.
struct Recorder {
  WGPUCommandEncoder encoder = nullptr;
  PassTimer* timer = nullptr;
};

class ComputePass {
 public:
  ComputePass(const Recorder& recorder, std::string_view name);
  ComputePass(const ComputePass&) = delete;
  ComputePass& operator=(const ComputePass&) = delete;
  ~ComputePass();

  void bind(std::uint32_t index, WGPUBindGroup group, std::optional<std::uint32_t> dynamic_offset = {});
  void run(const Owned<WGPUComputePipeline>& kernel, std::uint32_t x, std::uint32_t y = 1, std::uint32_t z = 1);
  /// Runs at least `count` threads, which `item_index` numbers.
  void run_items(const Owned<WGPUComputePipeline>& kernel, std::uint32_t count);
  /// Runs at least a thread for each pixel, in workgroups of 8 by 8.
  void run_pixels(const Owned<WGPUComputePipeline>& kernel, glm::uvec2 size);

 private:
  Owned<WGPUComputePassEncoder> pass_;
};

enum class Access : std::uint8_t { clear, keep, read_only };

struct Attachments {
  WGPUTextureView color = nullptr;
  Access color_access = Access::clear;  ///< Clearing gives transparent black.
  WGPUTextureView depth = nullptr;
  Access depth_access = Access::clear;  ///< Clearing gives 0, which is far.
  std::optional<Viewport> viewport;
  std::optional<Viewport> scissor;
};

class RenderPass {
 public:
  RenderPass(const Recorder& recorder, std::string_view name, const Attachments& attachments);
  RenderPass(const RenderPass&) = delete;
  RenderPass& operator=(const RenderPass&) = delete;
  ~RenderPass();

  [[nodiscard]] WGPURenderPassEncoder get() const { return pass_.get(); }
  void bind(std::uint32_t index, WGPUBindGroup group);
  /// Draws with a `ScreenPipeline`.
  void fill(WGPURenderPipeline pipeline, WGPUBindGroup group);

 private:
  Owned<WGPURenderPassEncoder> pass_;
};

}  // namespace farol::gpu
