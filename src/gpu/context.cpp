#include "gpu/context.hpp"

#include <algorithm>
#include <bit>
#include <format>
#include <new>

#include "gpu/platform.hpp"

namespace farol::gpu {
namespace {

// An empty buffer cannot be bound, and a binding must hold one element of its array.
constexpr std::uint64_t smallest_buffer = 256;

std::uint64_t texel_bytes(WGPUTextureFormat format) {
  if (format == WGPUTextureFormat_R8Unorm) return 1;
  if (format == WGPUTextureFormat_RGBA32Float || format == WGPUTextureFormat_RGBA32Uint) return 16;
  return format == WGPUTextureFormat_RGBA16Float ? 8 : 4;
}

void require_memory(std::uint64_t bytes) {
  // Small requests are too frequent to check. wgpu suballocates from blocks, so a request may cost a new block.
  constexpr std::uint64_t least_checked_bytes = 4 << 20;
  constexpr std::uint64_t block_bytes = 128 << 20;
  if (bytes >= least_checked_bytes && !can_allocate(bytes + block_bytes)) throw std::bad_alloc();
}

}  // namespace

std::uint64_t TextureShape::bytes() const {
  std::uint64_t texels = 0;
  for (std::uint32_t level = 0; level < mip_levels; ++level) {
    texels += std::uint64_t{std::max(size.x >> level, 1U)} * std::max(size.y >> level, 1U);
  }
  return texels * layers * samples * texel_bytes(format);
}

std::uint32_t mip_level_count(glm::uvec2 size) {
  return static_cast<std::uint32_t>(std::bit_width(std::max(size.x, size.y)));
}

Owned<WGPUTextureView> view_of_level(WGPUTexture texture, std::uint32_t mip_level, WGPUTextureAspect aspect,
                                     std::uint32_t layer) {
  const WGPUTextureViewDescriptor descriptor{.dimension = WGPUTextureViewDimension_2D,
                                             .baseMipLevel = mip_level,
                                             .mipLevelCount = 1,
                                             .baseArrayLayer = layer,
                                             .arrayLayerCount = 1,
                                             .aspect = aspect};
  return Owned<WGPUTextureView>(wgpuTextureCreateView(texture, &descriptor));
}

Status check_viewport(const Viewport& viewport, WGPUTexture texture) {
  const std::uint32_t width = wgpuTextureGetWidth(texture);
  const std::uint32_t height = wgpuTextureGetHeight(texture);
  if (std::uint64_t{viewport.x} + viewport.width <= width && std::uint64_t{viewport.y} + viewport.height <= height)
    return {};
  return Error{std::format("viewport {}x{} at ({}, {}) is past its texture's {}x{}", viewport.width, viewport.height,
                           viewport.x, viewport.y, width, height)};
}

Status check_samples(std::uint32_t samples) {
  if (samples == 1 || samples == 4) return {};
  return Error{std::format("{} samples is neither 1 nor 4", samples)};
}

Context::Context(WGPUDevice device, std::uint64_t staging_bytes) : device_(device), queue_(wgpuDeviceGetQueue(device)) {
  wgpuDeviceAddRef(device);
  wgpuDeviceGetLimits(device, &limits_);
  staging_ = make_staging(staging_bytes);
}

std::uint64_t Context::max_storage_bytes() const {
  return std::min(limits_.maxStorageBufferBindingSize, limits_.maxBufferSize) / smallest_buffer * smallest_buffer;
}

Buffer Context::make_buffer(std::string_view label, std::uint64_t size, WGPUBufferUsage usage) {
  size = round_up(std::max(size, smallest_buffer), smallest_buffer);
  require_memory(size);
  const WGPUBufferDescriptor descriptor{.label = to_wgpu(label), .usage = usage, .size = size};
  return {Owned<WGPUBuffer>(wgpuDeviceCreateBuffer(device(), &descriptor)), size, charge(size)};
}

Texture Context::make_texture(std::string_view label, const TextureShape& shape) {
  const WGPUTextureDescriptor descriptor{.label = to_wgpu(label),
                                         .usage = shape.usage,
                                         .dimension = WGPUTextureDimension_2D,
                                         .size = {shape.size.x, shape.size.y, shape.layers},
                                         .format = shape.format,
                                         .mipLevelCount = shape.mip_levels,
                                         .sampleCount = shape.samples};
  require_memory(shape.bytes());
  Texture texture{.handle = Owned<WGPUTexture>(wgpuDeviceCreateTexture(device(), &descriptor)),
                  .size = shape.size,
                  .charge = charge(shape.bytes())};
  const WGPUTextureViewDescriptor whole{
      .dimension = shape.dimension, .mipLevelCount = shape.mip_levels, .arrayLayerCount = shape.layers};
  texture.view.reset(wgpuTextureCreateView(texture.handle.get(), &whole));
  return texture;
}

bool Context::fit(Buffer& buffer, std::string_view label, std::uint64_t size, WGPUBufferUsage usage) {
  constexpr std::uint64_t not_worth_freeing = 32 << 20;
  if (buffer.handle && size <= buffer.size && buffer.size <= 4 * size + not_worth_freeing) return false;
  // What has grown once is likely to grow again.
  const std::uint64_t headroom = buffer.size > smallest_buffer ? size / 4 : 0;
  buffer = make_buffer(label, std::min(size + headroom, max_storage_bytes()), usage);
  return true;
}

void Context::write(WGPUBuffer buffer, std::uint64_t offset, std::span<const std::byte> bytes) {
  require_memory(bytes.size());
  ledger_.written_bytes += bytes.size();
  if (!bytes.empty()) wgpuQueueWriteBuffer(queue(), buffer, offset, bytes.data(), bytes.size());
}

void Context::write(const Texture& texture, std::span<const std::byte> texels, std::optional<TextureRows> rows) const {
  require_memory(texels.size());
  const auto [first, count, layer] = rows.value_or(TextureRows{.count = texture.size.y});
  const WGPUTexelCopyTextureInfo to{
      .texture = texture.handle.get(), .origin = {0, first, layer}, .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferLayout layout{.bytesPerRow = static_cast<std::uint32_t>(texels.size() / count),
                                         .rowsPerImage = count};
  const WGPUExtent3D size{texture.size.x, count, 1};
  wgpuQueueWriteTexture(queue(), &to, texels.data(), texels.size(), &layout, &size);
}

void Context::write_in_order(WGPUCommandEncoder encoder, const Buffer& buffer, std::span<const std::byte> bytes,
                             std::uint64_t offset) {
  if (bytes.empty()) return;
  const auto stage = [&](const Buffer& staging, std::uint64_t staging_offset) {
    write(staging.get(), staging_offset, bytes);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, staging.get(), staging_offset, buffer.get(), offset, bytes.size());
  };
  if (bytes.size() > staging_.size / 4) return stage(make_staging(bytes.size()), 0);
  // Staged bytes are never overwritten, since only the host knows whether their copy has been submitted yet. The
  // commands that read a full buffer keep it alive.
  if (staged_bytes_ + bytes.size() > staging_.size) {
    staging_ = make_staging(staging_.size);
    staged_bytes_ = 0;
  }
  stage(staging_, staged_bytes_);
  staged_bytes_ += bytes.size();
}

Buffer Context::make_staging(std::uint64_t size) {
  return make_buffer("staging", size, WGPUBufferUsage_CopyDst | WGPUBufferUsage_CopySrc);
}

Charge Context::charge(std::uint64_t bytes) {
  ledger_.live_bytes += bytes;
  ++ledger_.allocations;
  return {&ledger_, Refund{bytes}};
}

}  // namespace farol::gpu
