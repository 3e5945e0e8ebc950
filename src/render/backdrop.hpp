#pragma once

#include <vector>

#include "farol/renderer.hpp"
#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"

namespace farol::render {

/// The rows of one layer that a strip shades. Glass may show any row, so a layer must be whole before the next is
/// begun. The strips of a frame therefore go through all rows of each layer in turn.
Strip rows_of_layer(Strip strip, std::uint32_t height, std::uint32_t layer, std::uint32_t layer_count);

/// What glass shows: a copy of the frame before it, with blurred levels for rough glass.
class Backdrop {
 public:
  Backdrop(gpu::Context& context, const RendererOptions& options);

  /// Makes room for a copy of `color`. Until the first call, `texture` is a single texel.
  void fit(const gpu::Texture& color);
  /// The picture takes up `size` of `color`.
  void copy(const gpu::Recorder& recorder, const gpu::Buffer& frame, const gpu::Texture& color, glm::uvec2 size);

  [[nodiscard]] const gpu::Texture& texture() const { return texture_.handle ? texture_ : stand_in_; }

 private:
  struct Level {
    Owned<WGPUTextureView> view;
    gpu::Bindings bindings;
  };

  gpu::Context& context_;
  const RendererOptions& options_;
  gpu::Texture stand_in_;
  gpu::Texture texture_;
  std::vector<Level> levels_;
  Owned<WGPUSampler> sampler_;
  gpu::Kernel copy_;
  gpu::Kernel shrink_;
};

}  // namespace farol::render
