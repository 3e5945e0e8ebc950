#pragma once

#include <cstdint>
#include <vector>

#include "gpu/uniform.hpp"
#include "render/common/view.hpp"
#include "render/post/bloom.wgsl.hpp"

namespace farol::render {

/// The glare around bright things: see bloom.wgsl. It makes nothing until it is first used.
class Bloom {
 public:
  Bloom(gpu::Context& context, const RendererOptions& options);

  /// `inputs` hold the view's resources and its final exposure. Returns `glare`, which is exposed and has half the
  /// picture's size, with its `glare_sampler`. Without bloom it is a stand-in.
  gpu::Resources record(const DrawContext& context, const gpu::Resources& inputs);

 private:
  struct Level {
    gpu::Texture halved;
    gpu::Texture mixed;
    gpu::Bindings to_halve;
    gpu::Bindings to_mix;
  };

  [[nodiscard]] gpu::Bindings make_bindings() const;
  /// Makes room for a picture that is drawn in `color`.
  void fit(const gpu::Texture& color);
  void compile();

  gpu::Context& context_;
  const RendererOptions& options_;
  gpu::Uniform<wgsl::BloomLevels> uniform_;
  gpu::Texture stand_in_;
  Owned<WGPUSampler> sampler_;
  gpu::Kernel first_level_;
  gpu::Kernel shrink_;
  gpu::Kernel spread_;
  std::vector<Level> levels_;
};

}  // namespace farol::render
