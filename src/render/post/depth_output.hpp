#pragma once

#include <map>
#include <utility>

#include "gpu/uniform.hpp"
#include "render/common/view.hpp"

namespace farol::render {

/// Refuses a texture that cannot take the picture's depth in `viewport`.
Status check_depth_output(WGPUTexture depth, const Viewport& viewport);

/// Writes the host's depth texture. It makes no pipeline until it is first used.
class DepthOutput {
 public:
  DepthOutput(gpu::Context& context, const RendererOptions& options);

  /// Does nothing without a `target`.
  void record(const DrawContext& context, WGPUTexture target);

 private:
  WGPUDevice device_;
  std::uint32_t samples_;
  gpu::Uniform<glm::uvec2> target_origin_;
  gpu::Bindings bindings_;
  std::map<std::pair<WGPUTextureFormat, bool>, Owned<WGPURenderPipeline>> pipelines_;
};

}  // namespace farol::render
