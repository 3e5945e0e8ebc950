#include "render/texture_store.hpp"

#include <algorithm>
#include <bit>
#include <glm/gtc/color_space.hpp>

#include "gpu/shaders.hpp"
#include "render/mipmap.wgsl.hpp"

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
      linear_sampler_(gpu::make_linear_sampler(context.device())),
      mipmap_layout_(
          gpu::make_layout(context.device(), WGPUShaderStage_Fragment, {gpu::Slot::texture, gpu::Slot::sampler})) {}

bool TextureStore::sync(const Collection<Image>& images) {
  if (images.revision() == seen_) return false;
  textures_.resize(images.slot_count());
  for (const SlotRange range : images.changes_since(seen_)) {
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) textures_[slot] = {};
  }
  seen_ = images.revision();
  return true;
}

WGPUTextureView TextureStore::view(const gpu::Recorder& recorder, std::uint32_t slot, const Image& image,
                                   Encoding encoding) {
  gpu::Texture& texture = textures_[slot][static_cast<std::size_t>(encoding)];
  if (!texture.handle) {
    const std::uint32_t max_side = context_.limits().maxTextureDimension2D;
    texture = std::max(image.width, image.height) > max_side ? upload(scaled_down(image, max_side, encoding), encoding)
                                                             : upload(image, encoding);
    draw_mipmaps(recorder, texture, encoding);
  }
  return texture.view.get();
}

gpu::Texture TextureStore::upload(const Image& image, Encoding encoding) {
  gpu::Texture texture = context_.make_texture(
      "image", {.size = {image.width, image.height},
                .format = format_of(encoding),
                .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopyDst,
                .mip_levels = static_cast<std::uint32_t>(std::bit_width(std::max(image.width, image.height)))});
  context_.write(texture, std::as_bytes(std::span(image.rgba)));
  return texture;
}

void TextureStore::draw_mipmaps(const gpu::Recorder& recorder, const gpu::Texture& texture, Encoding encoding) {
  WGPUDevice device = context_.device();
  Owned<WGPURenderPipeline>& pipeline = mipmap_pipelines_[static_cast<std::size_t>(encoding)];
  if (!pipeline) {
    const auto module = gpu::make_module(device, "mipmap", gpu::join({gpu::wgsl_screen_triangle, wgsl::mipmap}));
    pipeline = gpu::make_pipeline(device, {.module = module.get(),
                                           .entry_point = "shrink",
                                           .group = mipmap_layout_.get(),
                                           .color_format = format_of(encoding)});
  }
  for (std::uint32_t level = 1; level < wgpuTextureGetMipLevelCount(texture.handle.get()); ++level) {
    const auto larger = gpu::view_of_level(texture.handle.get(), level - 1);
    const auto smaller = gpu::view_of_level(texture.handle.get(), level);
    const auto group = gpu::make_group(device, mipmap_layout_.get(),
                                       std::array<gpu::Resource, 2>{larger.get(), linear_sampler_.get()});
    gpu::RenderPass({recorder.encoder}, "mipmap", {.color = smaller.get()}).fill(pipeline.get(), group.get());
  }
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
