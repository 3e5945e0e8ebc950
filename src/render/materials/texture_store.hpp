#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "farol/material.hpp"
#include "gpu/upload_pacer.hpp"
#include "render/materials/mask_coverage.hpp"
#include "render/materials/mipmaps.hpp"
#include "render/materials/texture_slots.hpp"

namespace farol::render {

/// A scene's images as textures with mipmaps, and their samplers. Each is made when it is first asked for, which
/// fails if memory runs out.
class TextureStore {
 public:
  explicit TextureStore(gpu::Context& context);

  /// Starts an upload. Forgets the textures of images that changed, and returns whether any did.
  bool sync(const Collection<Image>& images);

  /// The 2D texture of an image, or white for none. One larger than the device allows is scaled down.
  Result<WGPUTextureView> view(const gpu::Recorder& recorder, const Collection<Image>& images, ImageHandle image,
                               Encoding encoding);
  /// The array texture of a slot. With one image it is that image's own texture. Several are copied into one, and
  /// stretched to its size.
  Result<WGPUTextureView> array_view(const gpu::Recorder& recorder, const Collection<Image>& images,
                                     const TextureSlot& slot);
  WGPUSampler sampler(const Sampler& sampler);
  /// For a texture that has an image.
  const AlphaDistribution& alpha_distribution(const Collection<Image>& images, const Texture& texture);

 private:
  struct ImageTexture {
    gpu::Texture texture;
    Owned<WGPUTextureView> as_array;
  };

  static ImageTexture with_array_view(gpu::Texture texture);
  Result<gpu::Texture> allocate(const gpu::TextureShape& shape);
  /// Fills the first level of one layer.
  Status write(const gpu::Texture& texture, std::uint32_t layer, const Image& image);
  /// Any mipmaps are left empty.
  Result<gpu::Texture> upload(const Image& given, Encoding encoding, bool with_mipmaps);
  Result<gpu::Texture> make_array(const gpu::Recorder& recorder, const Collection<Image>& images,
                                  const TextureSlot& slot);
  Result<const ImageTexture*> texture_of(const gpu::Recorder& recorder, const Collection<Image>& images,
                                         ImageHandle image, Encoding encoding);

  gpu::Context& context_;
  gpu::UploadPacer pacer_;
  ImageTexture white_;
  Mipmaps mipmaps_;
  std::vector<std::array<ImageTexture, 2>> textures_;
  /// Both are keyed by the images' slots in the scene.
  std::map<std::tuple<std::vector<std::uint32_t>, Encoding, Sampler>, gpu::Texture> arrays_;
  std::map<std::pair<std::uint32_t, Sampler>, AlphaDistribution> alpha_distributions_;
  std::map<Sampler, Owned<WGPUSampler>> samplers_;
  Revision seen_;
};

}  // namespace farol::render
