#pragma once

#include <map>
#include <string_view>
#include <utility>

#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"

namespace farol::render {

/// Draws one texture into another of a different size. It makes no pipeline until it is first used.
class Mipmaps {
 public:
  explicit Mipmaps(WGPUDevice device);

  /// Fills the levels of one layer from its first.
  void draw(const gpu::Recorder& recorder, const gpu::Texture& texture, std::uint32_t layer = 0);

  /// Fills the first level of a layer with an image that is no larger, as `sampler` magnifies it.
  void stretch(const gpu::Recorder& recorder, const gpu::Texture& image, WGPUSampler sampler,
               const gpu::Texture& texture, std::uint32_t layer);

 private:
  void fill(const gpu::Recorder& recorder, std::string_view entry_point, const gpu::Resources& inputs,
            const gpu::Texture& output, std::uint32_t level, std::uint32_t layer);

  WGPUDevice device_;
  Owned<WGPUSampler> linear_;
  gpu::Bindings bindings_;
  std::map<std::pair<std::string_view, WGPUTextureFormat>, Owned<WGPURenderPipeline>> pipelines_;
};

}  // namespace farol::render
