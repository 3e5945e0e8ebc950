#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "farol/material.hpp"
#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"

namespace farol::render {

enum class Encoding : std::uint8_t { linear, srgb };

/// A scene's images as textures with mipmaps, each made when it is first asked for, and their samplers.
class TextureStore {
 public:
  explicit TextureStore(gpu::Context& context);

  /// Forgets the textures of images that changed, and returns whether any did.
  bool sync(const Collection<Image>& images);

  /// The texture of the image in `slot`. One larger than the device allows is scaled down.
  WGPUTextureView view(const gpu::Recorder& recorder, std::uint32_t slot, const Image& image, Encoding encoding);
  [[nodiscard]] WGPUTextureView white() const { return white_.view.get(); }
  WGPUSampler sampler(const Sampler& sampler);

 private:
  gpu::Texture upload(const Image& image, Encoding encoding);
  void draw_mipmaps(const gpu::Recorder& recorder, const gpu::Texture& texture, Encoding encoding);

  gpu::Context& context_;
  gpu::Texture white_;
  Owned<WGPUSampler> linear_sampler_;
  Owned<WGPUBindGroupLayout> mipmap_layout_;
  std::array<Owned<WGPURenderPipeline>, 2> mipmap_pipelines_;
  std::vector<std::array<gpu::Texture, 2>> textures_;
  std::map<Sampler, Owned<WGPUSampler>> samplers_;
  Revision seen_;
};

}  // namespace farol::render
