#include "render/materials/texture_store.hpp"

#include <algorithm>
#include <glm/gtc/color_space.hpp>

namespace farol::render {
namespace {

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
    : context_(context), white_(upload({1, 1, {255, 255, 255, 255}}, Encoding::linear)), mipmaps_(context.device()) {}

bool TextureStore::sync(const Collection<Image>& images) {
  if (images.revision() == seen_) return false;
  textures_.resize(images.slot_count());
  for (const SlotRange range : images.changes_since(seen_)) {
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) textures_[slot] = {};
    std::erase_if(arrays_, [&](const auto& array) {
      return std::ranges::any_of(std::get<0>(array.first),
                                 [&](std::uint32_t slot) { return slot >= range.first && slot < range.end(); });
    });
  }
  seen_ = images.revision();
  return true;
}

const TextureStore::ImageTexture& TextureStore::texture_of(const gpu::Recorder& recorder,
                                                           const Collection<Image>& images, ImageHandle image,
                                                           Encoding encoding) {
  if (!image) return white_;
  ImageTexture& stored = textures_[image.index][static_cast<std::size_t>(encoding)];
  if (!stored.texture.handle) {
    stored = upload(*images.find(image), encoding);
    mipmaps_.draw(recorder, stored.texture);
  }
  return stored;
}

WGPUTextureView TextureStore::view(const gpu::Recorder& recorder, const Collection<Image>& images, ImageHandle image,
                                   Encoding encoding) {
  return texture_of(recorder, images, image, encoding).texture.view.get();
}

WGPUTextureView TextureStore::array_view(const gpu::Recorder& recorder, const Collection<Image>& images,
                                         const TextureSlot& slot) {
  const auto& [layers, encoding, filtering] = slot;
  if (layers.size() <= 1) {
    return texture_of(recorder, images, layers.empty() ? ImageHandle() : layers[0], encoding).as_array.get();
  }
  std::vector<std::uint32_t> image_slots(layers.size());
  std::ranges::transform(layers, image_slots.begin(), &ImageHandle::index);
  gpu::Texture& array = arrays_[{image_slots, encoding, filtering}];
  if (array.handle) return array.view.get();

  const glm::uvec2 size = glm::min(array_size(layers, images), context_.limits().maxTextureDimension2D);
  const auto count = static_cast<std::uint32_t>(layers.size());
  array = context_.make_texture("images", {.size = size,
                                           .format = format_of(encoding),
                                           .mip_levels = gpu::mip_level_count(size),
                                           .layers = count,
                                           .dimension = WGPUTextureViewDimension_2DArray});
  for (std::uint32_t i = 0; i < count; ++i) {
    mipmaps_.stretch(recorder, upload(*images.find(layers[i]), encoding).texture, sampler(filtering), array, i);
    mipmaps_.draw(recorder, array, i);
  }
  return array.view.get();
}

TextureStore::ImageTexture TextureStore::upload(const Image& given, Encoding encoding) {
  const std::uint32_t max_side = context_.limits().maxTextureDimension2D;
  const bool fits = std::max(given.width, given.height) <= max_side;
  const Image scaled = fits ? Image{} : scaled_down(given, max_side, encoding);
  const Image& image = fits ? given : scaled;
  const glm::uvec2 size(image.width, image.height);
  gpu::Texture texture = context_.make_texture(
      "image", {.size = size,
                .format = format_of(encoding),
                .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopyDst,
                .mip_levels = gpu::mip_level_count(size)});
  context_.write(texture, std::as_bytes(std::span(image.rgba)));
  const WGPUTextureViewDescriptor as_array{
      .dimension = WGPUTextureViewDimension_2DArray, .mipLevelCount = gpu::mip_level_count(size), .arrayLayerCount = 1};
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
      // Above 0, or the filter for magnifying would always be the one used.
      .lodMaxClamp = sampler.mip == MipFilter::none ? 0.25F : 32.0F,
      .maxAnisotropy = static_cast<std::uint16_t>(all_linear ? 8 : 1)};
  made.reset(wgpuDeviceCreateSampler(context_.device(), &descriptor));
  return made.get();
}

}  // namespace farol::render
