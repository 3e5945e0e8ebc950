#pragma once

#include <cstdint>
#include <vector>

#include "farol/renderer.hpp"
#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"
#include "render/frame_uniform.hpp"

namespace farol::render {

/// The glare around bright things: see bloom.wgsl. It makes nothing until it is first used.
class Bloom {
 public:
  Bloom(gpu::Context& context, const RendererOptions& options);

  /// Makes room for a picture drawn in `color`, and fills in the frame's fields.
  void plan(float strength, const gpu::Texture& color, FrameUniform& frame);
  void draw(const gpu::Recorder& recorder, const gpu::Buffer& frame, const gpu::Buffer& exposure,
            const gpu::Texture& color);

  /// The exposed glare at half the picture's size, or a stand-in if there is none.
  [[nodiscard]] WGPUTextureView result() const {
    return levels_.empty() ? stand_in_.view.get() : levels_[0].texture.view.get();
  }
  [[nodiscard]] WGPUSampler sampler() const { return sampler_.get(); }

 private:
  struct Level {
    gpu::Texture texture;
    gpu::Bindings as_source;
  };

  [[nodiscard]] gpu::Bindings make_bindings() const;
  void compile();

  gpu::Context& context_;
  const RendererOptions& options_;
  gpu::Texture stand_in_;
  Owned<WGPUSampler> sampler_;
  gpu::Bindings first_bindings_;
  Owned<WGPURenderPipeline> first_level_;
  Owned<WGPURenderPipeline> shrink_;
  Owned<WGPURenderPipeline> spread_;
  std::vector<Level> levels_;
  glm::uvec2 size_{0};
  std::uint32_t used_levels_ = 0;
};

}  // namespace farol::render
