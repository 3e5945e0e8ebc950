#pragma once
// Passes, which end by themselves and are timed under their name.

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string_view>

#include "farol/pass_timer.hpp"
#include "farol/webgpu.hpp"
#include "gpu/kernel.hpp"

namespace farol::gpu {

inline constexpr std::uint32_t workgroups_per_row = 1 << 15;

/// A command encoder on which compute passes that follow each other are joined, as each costs the CPU some 30 us. The
/// last stays open until the encoder is asked for, or its last copy is gone.
class Encoder {
 public:
  Encoder(WGPUCommandEncoder encoder = nullptr) : state_(std::make_shared<State>(encoder)) {}

  operator WGPUCommandEncoder() const {
    state_->end_compute();
    return state_->encoder;
  }

 private:
  friend class ComputePass;

  struct State {
    explicit State(WGPUCommandEncoder handle) : encoder(handle) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { end_compute(); }
    void end_compute();

    WGPUCommandEncoder encoder;
    Owned<WGPUComputePassEncoder> compute;
  };

  std::shared_ptr<State> state_;
};

/// Where commands go.
struct Recorder {
  Encoder encoder;
  PassTimer* timer = nullptr;
};

class ComputePass {
 public:
  ComputePass(const Recorder& recorder, std::string_view name);

  void bind(std::uint32_t index, WGPUBindGroup group, std::optional<std::uint32_t> dynamic_offset = {});
  void run(const Kernel& kernel, std::uint32_t x, std::uint32_t y = 1, std::uint32_t z = 1);
  /// Runs at least `count` threads, which `item_index` numbers.
  void run_items(const Kernel& kernel, std::uint32_t count);
  /// Runs at least a thread for each pixel, in workgroups of 8 by 8.
  void run_pixels(const Kernel& kernel, glm::uvec2 size);

 private:
  Encoder encoder_;
  WGPUComputePassEncoder pass_;
};

enum class Access : std::uint8_t { clear, keep, read_only };

struct Attachments {
  WGPUTextureView color = nullptr;
  Access color_access = Access::clear;  ///< Clearing gives transparent black.
  WGPUTextureView depth = nullptr;
  Access depth_access = Access::clear;
  float cleared_depth = 0;  ///< Depth is reversed, so 0 is far.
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
  void bind(std::uint32_t index, WGPUBindGroup group, std::optional<std::uint32_t> dynamic_offset = {});
  /// Sets the viewport and the scissor.
  void draw_within(const Viewport& area);
  /// Draws with a `ScreenPipeline`.
  void fill(WGPURenderPipeline pipeline, WGPUBindGroup group, std::uint32_t vertex_count = 3);

 private:
  void set_scissor(const Viewport& kept);

  Owned<WGPURenderPassEncoder> pass_;
};

}  // namespace farol::gpu
