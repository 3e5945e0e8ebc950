#include "render/materials/texture_store.hpp"

#include <algorithm>
#include <format>
#include <glm/gtc/color_space.hpp>

namespace farol::render {
namespace {

constexpr WGPUTextureUsage image_usage =
    WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopyDst;

std::string describe(const Collection<Image>& images, ImageHandle image) {
  return std::format("image {} of {}x{}", image.index, images.find(image)->width, images.find(image)->height);
}

WGPUTextureFormat format_of(Encoding encoding) {
  return encoding == Encoding::srgb ? WGPUTextureFormat_RGBA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm;
}

/// Averages boxes of texels, so that no side is past `max_side`.
Image scaled_down(const Image& image, std::uint32_t max_side, Encoding encoding) {
  const glm::uvec2 size(image.width, image.height);
  const glm::uvec2 box = gpu::divide_up(size, glm::uvec2(max_side));
  const glm::uvec2 scaled_size = gpu::divide_up(size, box);
  std::array<glm::vec4, 256> decoded{};
  for (std::size_t i = 0; i < decoded.size(); ++i) {
    const glm::vec4 value(static_cast<float>(i) / 255);
    decoded[i] = encoding == Encoding::srgb ? glm::convertSRGBToLinear(value) : value;
  }

  Image scaled{scaled_size.x, scaled_size.y};
  scaled.rgba.reserve(std::size_t{4} * scaled_size.x * scaled_size.y);
  for (glm::uvec2 corner(0); corner.y < size.y; corner.y += box.y) {
    for (corner.x = 0; corner.x < size.x; corner.x += box.x) {
      const glm::uvec2 end = glm::min(corner + box, size);
      glm::vec4 sum(0);
      for (std::size_t y = corner.y; y < end.y; ++y) {
        for (std::size_t x = corner.x; x < end.x; ++x) {
          for (glm::length_t c = 0; c < 4; ++c) sum[c] += decoded[image.rgba[4 * (y * size.x + x) + c]][c];
        }
      }
      const glm::vec4 mean = sum / static_cast<float>((end.x - corner.x) * (end.y - corner.y));
      const glm::u8vec4 texel(
          glm::round(255.0F * (encoding == Encoding::srgb ? glm::convertLinearToSRGB(mean) : mean)));
      scaled.rgba.insert(scaled.rgba.end(), {texel.r, texel.g, texel.b, texel.a});
    }
  }
  return scaled;
}

WGPUAddressMode address_mode(Wrap wrap) {
  if (wrap == Wrap::repeat) return WGPUAddressMode_Repeat;
  return wrap == Wrap::mirror ? WGPUAddressMode_MirrorRepeat : WGPUAddressMode_ClampToEdge;
}

WGPUFilterMode filter_mode(Filter filter) {
  return filter == Filter::linear ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest;
}

}  // namespace

TextureStore::TextureStore(gpu::Context& context)
    : context_(context),
      pacer_(context.device()),
      white_(with_array_view(*upload({1, 1, {255, 255, 255, 255}}, Encoding::linear, false))),
      mipmaps_(context.device()) {}

bool TextureStore::sync(const Collection<Image>& images) {
  pacer_ = gpu::UploadPacer(context_.device());
  if (images.revision() == seen_) return false;
  textures_.resize(images.slot_count());
  for (const SlotRange range : images.changes_since(seen_)) {
    const auto changed = [&](std::uint32_t slot) { return slot >= range.first && slot < range.end(); };
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) textures_[slot] = {};
    std::erase_if(arrays_, [&](const auto& array) { return std::ranges::any_of(std::get<0>(array.first), changed); });
    std::erase_if(alpha_distributions_, [&](const auto& entry) { return changed(entry.first.first); });
  }
  seen_ = images.revision();
  return true;
}

Result<const TextureStore::ImageTexture*> TextureStore::texture_of(const gpu::Recorder& recorder,
                                                                   const Collection<Image>& images, ImageHandle image,
                                                                   Encoding encoding) {
  if (!image) return &white_;
  ImageTexture& stored = textures_[image.index][static_cast<std::size_t>(encoding)];
  if (!stored.texture.handle) {
    Result<gpu::Texture> uploaded = upload(*images.find(image), encoding, true);
    if (!uploaded) return uploaded.error().within(describe(images, image));
    stored = with_array_view(*std::move(uploaded));
    mipmaps_.draw(recorder, stored.texture);
  }
  return &stored;
}

Result<WGPUTextureView> TextureStore::view(const gpu::Recorder& recorder, const Collection<Image>& images,
                                           ImageHandle image, Encoding encoding) {
  const Result<const ImageTexture*> stored = texture_of(recorder, images, image, encoding);
  if (!stored) return stored.error();
  return (*stored)->texture.view.get();
}

Result<WGPUTextureView> TextureStore::array_view(const gpu::Recorder& recorder, const Collection<Image>& images,
                                                 const TextureSlot& slot) {
  const auto& [layers, encoding, filtering] = slot;
  if (layers.size() <= 1) {
    const Result<const ImageTexture*> stored =
        texture_of(recorder, images, layers.empty() ? ImageHandle() : layers[0], encoding);
    if (!stored) return stored.error();
    return (*stored)->as_array.get();
  }
  std::vector<std::uint32_t> image_slots(layers.size());
  std::ranges::transform(layers, image_slots.begin(), &ImageHandle::index);
  gpu::Texture& array = arrays_[{image_slots, encoding, filtering}];
  if (!array.handle) {
    Result<gpu::Texture> made = make_array(recorder, images, slot);
    if (!made) return made.error().within(std::format("an array of {} images", layers.size()));
    array = *std::move(made);
  }
  return array.view.get();
}

const AlphaDistribution& TextureStore::alpha_distribution(const Collection<Image>& images, const Texture& texture) {
  return alpha_distributions_
      .try_emplace({texture.image.index, texture.sampler}, *images.find(texture.image), texture.sampler)
      .first->second;
}

Result<gpu::Texture> TextureStore::make_array(const gpu::Recorder& recorder, const Collection<Image>& images,
                                              const TextureSlot& slot) {
  const glm::uvec2 size = glm::min(array_size(slot.images, images), context_.limits().maxTextureDimension2D);
  const auto count = static_cast<std::uint32_t>(slot.images.size());
  Result<gpu::Texture> array = allocate({.size = size,
                                         .format = format_of(slot.encoding),
                                         .usage = image_usage,
                                         .mip_levels = gpu::mip_level_count(size),
                                         .layers = count,
                                         .dimension = WGPUTextureViewDimension_2DArray});
  if (!array) return array;
  for (std::uint32_t layer = 0; layer < count; ++layer) {
    const Image& image = *images.find(slot.images[layer]);
    if (glm::uvec2(image.width, image.height) == size) {
      if (Status written = write(*array, layer, image); !written) return written.error();
    } else {
      const Result<gpu::Texture> source = upload(image, slot.encoding, false);
      if (!source) return source.error();
      mipmaps_.stretch(recorder, *source, sampler(slot.sampler), *array, layer);
    }
    mipmaps_.draw(recorder, *array, layer);
  }
  return array;
}

Result<gpu::Texture> TextureStore::upload(const Image& given, Encoding encoding, bool with_mipmaps) {
  const std::uint32_t max_side = context_.limits().maxTextureDimension2D;
  const bool fits = std::max(given.width, given.height) <= max_side;
  const Image scaled = fits ? Image{} : scaled_down(given, max_side, encoding);
  const Image& image = fits ? given : scaled;
  const glm::uvec2 size(image.width, image.height);
  Result<gpu::Texture> texture = allocate({.size = size,
                                           .format = format_of(encoding),
                                           .usage = image_usage,
                                           .mip_levels = with_mipmaps ? gpu::mip_level_count(size) : 1});
  if (!texture) return texture;
  if (Status written = write(*texture, 0, image); !written) return written.error();
  return texture;
}

Result<gpu::Texture> TextureStore::allocate(const gpu::TextureShape& shape) {
  if (Status reserved = pacer_.reserve(shape.bytes()); !reserved) return reserved.error();
  return context_.make_texture("image", shape);
}

Status TextureStore::write(const gpu::Texture& texture, std::uint32_t layer, const Image& image) {
  const std::size_t row_bytes = image.rgba.size() / image.height;
  const auto band_rows = static_cast<std::uint32_t>(gpu::UploadPacer::batch_bytes / row_bytes);
  for (std::uint32_t row = 0; row < image.height; row += band_rows) {
    const gpu::TextureRows band{.first = row, .count = std::min(band_rows, image.height - row), .layer = layer};
    const auto texels = std::as_bytes(std::span(image.rgba).subspan(row * row_bytes, band.count * row_bytes));
    context_.write(texture, texels, band);
    if (Status counted = pacer_.count_write(texels.size()); !counted) return counted;
  }
  return {};
}

TextureStore::ImageTexture TextureStore::with_array_view(gpu::Texture texture) {
  const WGPUTextureViewDescriptor as_array{.dimension = WGPUTextureViewDimension_2DArray,
                                           .mipLevelCount = wgpuTextureGetMipLevelCount(texture.handle.get()),
                                           .arrayLayerCount = 1};
  Owned<WGPUTextureView> array(wgpuTextureCreateView(texture.handle.get(), &as_array));
  return {std::move(texture), std::move(array)};
}

WGPUSampler TextureStore::sampler(const Sampler& sampler) {
  Owned<WGPUSampler>& made = samplers_[sampler];
  if (made) return made.get();
  const bool all_linear =
      sampler.magnify == Filter::linear && sampler.minify == Filter::linear && sampler.mip == MipFilter::linear;
  const WGPUSamplerDescriptor descriptor{
      .addressModeU = address_mode(sampler.wrap_u),
      .addressModeV = address_mode(sampler.wrap_v),
      .magFilter = filter_mode(sampler.magnify),
      .minFilter = filter_mode(sampler.minify),
      .mipmapFilter = sampler.mip == MipFilter::linear ? WGPUMipmapFilterMode_Linear : WGPUMipmapFilterMode_Nearest,
      // With a limit of 0, the GPU would always use the magnification filter.
      .lodMaxClamp = sampler.mip == MipFilter::none ? 0.25F : 32.0F,
      .maxAnisotropy = static_cast<std::uint16_t>(all_linear ? 8 : 1)};
  made.reset(wgpuDeviceCreateSampler(context_.device(), &descriptor));
  return made.get();
}

}  // namespace farol::render
