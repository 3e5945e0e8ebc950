#pragma once

#include <map>
#include <utility>

#include "farol/renderer.hpp"
#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"

namespace farol::render {

/// Refuses a texture that cannot take the picture's depth in `viewport`.
Status check_depth_output(WGPUTexture depth, const Viewport& viewport);

/// Writes the host's depth texture. It makes no pipeline until it is first used.
class DepthOutput {
 public:
  DepthOutput(WGPUDevice device, const RendererOptions& options);

  void draw(const gpu::Recorder& recorder, WGPUTexture target, const Viewport& viewport, const Projection& projection,
            const gpu::Buffer& frame, const gpu::Texture& depth);

 private:
  WGPUDevice device_;
  const RendererOptions& options_;
  gpu::Bindings bindings_;
  std::map<std::pair<WGPUTextureFormat, bool>, Owned<WGPURenderPipeline>> pipelines_;
};

}  // namespace farol::render
