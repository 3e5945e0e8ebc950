#pragma once

#include "farol/renderer.hpp"
#include "render/mipmaps.hpp"

namespace farol::render {

/// The rows that one strip shades before the backdrop is copied, and after.
struct StripPhases {
  Strip before;
  Strip after;
};

/// Glass may show any row, so all rows must be copied before the first of it is shaded. The strips of the upper half of
/// such a frame therefore shade all that lies behind the glass, and those of the lower half the rest.
StripPhases split_around_copy(Strip strip, std::uint32_t height);

/// What glass shows: a copy of the frame before it, with blurred levels for rough glass.
class Backdrop {
 public:
  Backdrop(gpu::Context& context, const RendererOptions& options);

  /// Makes room for a copy of `color`. Until the first call, `texture` is a single texel.
  void fit(const gpu::Texture& color);
  void copy(const gpu::Recorder& recorder, const gpu::Buffer& frame, const gpu::Texture& color);

  [[nodiscard]] const gpu::Texture& texture() const { return texture_; }

 private:
  gpu::Context& context_;
  const RendererOptions& options_;
  gpu::Texture texture_;
  gpu::Bindings bindings_;
  Mipmaps mipmaps_;
  Owned<WGPURenderPipeline> copy_;
};

}  // namespace farol::render
