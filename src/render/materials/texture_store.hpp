#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "farol/material.hpp"
#include "render/materials/mipmaps.hpp"
#include "render/materials/texture_slots.hpp"

namespace farol::render {

/// A scene's images as textures with mipmaps, each made when it is first asked for, and their samplers.
class TextureStore {
 public:
  explicit TextureStore(gpu::Context& context);

  /// Forgets the textures of images that changed, and returns whether any did.
  bool sync(const Collection<Image>& images);

  /// The 2D texture of an image, or white for none. One larger than the device allows is scaled down.
  WGPUTextureView view(const gpu::Recorder& recorder, const Collection<Image>& images, ImageHandle image,
                       Encoding encoding);
  /// The array texture of a slot. With one image it is that image's own texture. Several are copied into one, and
  /// stretched to its size.
  WGPUTextureView array_view(const gpu::Recorder& recorder, const Collection<Image>& images, const TextureSlot& slot);
  WGPUSampler sampler(const Sampler& sampler);

 private:
  struct ImageTexture {
    gpu::Texture texture;
    Owned<WGPUTextureView> as_array;
  };

  /// With room for its mipmaps, which are left empty.
  ImageTexture upload(const Image& given, Encoding encoding);
  const ImageTexture& texture_of(const gpu::Recorder& recorder, const Collection<Image>& images, ImageHandle image,
                                 Encoding encoding);

  gpu::Context& context_;
  ImageTexture white_;
  Mipmaps mipmaps_;
  std::vector<std::array<ImageTexture, 2>> textures_;
  /// By the slots that their images have in the scene.
  std::map<std::tuple<std::vector<std::uint32_t>, Encoding, Sampler>, gpu::Texture> arrays_;
  std::map<Sampler, Owned<WGPUSampler>> samplers_;
  Revision seen_;
};

}  // namespace farol::render
