#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "farol/material.hpp"
#include "render/mipmaps.hpp"

namespace farol::render {

enum class Encoding : std::uint8_t { linear, srgb };

struct SampledImage {
  ImageHandle image;
  Sampler sampler;
};

/// A scene's images as textures with mipmaps, each made when it is first asked for, and their samplers.
class TextureStore {
 public:
  explicit TextureStore(gpu::Context& context);

  /// Forgets the textures of images that changed, and returns whether any did.
  bool sync(const Collection<Image>& images);

  /// The texture of an image, or white for none. One larger than the device allows is scaled down.
  WGPUTextureView view(const gpu::Recorder& recorder, const Collection<Image>& images, ImageHandle image,
                       Encoding encoding);
  /// An array of images, each stretched to the largest width and height among them.
  WGPUTextureView array_view(const gpu::Recorder& recorder, const Collection<Image>& images,
                             const std::vector<SampledImage>& layers, Encoding encoding);
  WGPUSampler sampler(const Sampler& sampler);

 private:
  gpu::Texture upload(const Image& given, Encoding encoding);

  gpu::Context& context_;
  gpu::Texture white_;
  gpu::Texture no_array_;
  Mipmaps mipmaps_;
  std::vector<std::array<gpu::Texture, 2>> textures_;
  /// By the slots of their images.
  std::map<std::pair<std::vector<std::uint32_t>, Encoding>, gpu::Texture> arrays_;
  std::map<Sampler, Owned<WGPUSampler>> samplers_;
  Revision seen_;
};

}  // namespace farol::render
