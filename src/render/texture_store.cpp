#include "render/texture_store.hpp"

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
    : context_(context),
      white_(upload({1, 1, {255, 255, 255, 255}}, Encoding::linear)),
      no_array_(context.make_texture("no images", {.dimension = WGPUTextureViewDimension_2DArray})),
      mipmaps_(context.device()) {}

bool TextureStore::sync(const Collection<Image>& images) {
  if (images.revision() == seen_) return false;
  textures_.resize(images.slot_count());
  for (const SlotRange range : images.changes_since(seen_)) {
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) textures_[slot] = {};
    std::erase_if(arrays_, [&](const auto& array) {
      return std::ranges::any_of(array.first.first,
                                 [&](std::uint32_t slot) { return slot >= range.first && slot < range.end(); });
    });
  }
  seen_ = images.revision();
  return true;
}

WGPUTextureView TextureStore::view(const gpu::Recorder& recorder, const Collection<Image>& images, ImageHandle image,
                                   Encoding encoding) {
  if (!image) return white_.view.get();
  gpu::Texture& texture = textures_[image.index][static_cast<std::size_t>(encoding)];
  if (!texture.handle) {
    texture = upload(*images.find(image), encoding);
    mipmaps_.draw(recorder, texture);
  }
  return texture.view.get();
}

WGPUTextureView TextureStore::array_view(const gpu::Recorder& recorder, const Collection<Image>& images,
                                         const std::vector<SampledImage>& layers, Encoding encoding) {
  if (layers.empty()) return no_array_.view.get();
  std::vector<std::uint32_t> slots;
  glm::uvec2 size(1);
  for (const SampledImage& layer : layers) {
    slots.push_back(layer.image.index);
    size = glm::max(size, {images.find(layer.image)->width, images.find(layer.image)->height});
  }
  gpu::Texture& array = arrays_[{slots, encoding}];
  if (array.handle) return array.view.get();

  size = glm::min(size, context_.limits().maxTextureDimension2D);
  const auto count = static_cast<std::uint32_t>(layers.size());
  array = context_.make_texture("images", {.size = size,
                                           .format = format_of(encoding),
                                           .mip_levels = mip_level_count(size),
                                           .layers = count,
                                           .dimension = WGPUTextureViewDimension_2DArray});
  for (std::uint32_t i = 0; i < count; ++i) {
    mipmaps_.stretch(recorder, upload(*images.find(layers[i].image), encoding), sampler(layers[i].sampler), array, i);
    mipmaps_.draw(recorder, array, i);
  }
  return array.view.get();
}

gpu::Texture TextureStore::upload(const Image& given, Encoding encoding) {
  const std::uint32_t max_side = context_.limits().maxTextureDimension2D;
  const bool fits = std::max(given.width, given.height) <= max_side;
  const Image scaled = fits ? Image{} : scaled_down(given, max_side, encoding);
  const Image& image = fits ? given : scaled;
  const glm::uvec2 size(image.width, image.height);
  gpu::Texture texture = context_.make_texture(
      "image", {.size = size,
                .format = format_of(encoding),
                .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopyDst,
                .mip_levels = mip_level_count(size)});
  context_.write(texture, std::as_bytes(std::span(image.rgba)));
  return texture;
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
