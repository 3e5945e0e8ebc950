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
  [[nodiscard]] const gpu::Texture& result() const { return used_levels_ == 0 ? stand_in_ : blurred(0); }
  [[nodiscard]] WGPUSampler sampler() const { return sampler_.get(); }

 private:
  struct Level {
    gpu::Texture halved;
    gpu::Texture mixed;
    gpu::Bindings to_halve;
    gpu::Bindings to_mix;
  };

  [[nodiscard]] gpu::Bindings make_bindings() const;
  /// The mean of the blurs from a level down.
  [[nodiscard]] const gpu::Texture& blurred(std::uint32_t level) const {
    return level + 1 == used_levels_ ? levels_[level].halved : levels_[level].mixed;
  }
  void compile();

  gpu::Context& context_;
  const RendererOptions& options_;
  gpu::Texture stand_in_;
  Owned<WGPUSampler> sampler_;
  gpu::Kernel first_level_;
  gpu::Kernel shrink_;
  gpu::Kernel spread_;
  std::vector<Level> levels_;
  glm::uvec2 size_{0};
  std::uint32_t used_levels_ = 0;
};

}  // namespace farol::render
