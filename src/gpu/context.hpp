#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "farol/result.hpp"
#include "farol/webgpu.hpp"

namespace farol::gpu {

template <class T>
constexpr T divide_up(T value, T divisor) {
  return (value + divisor - T(1)) / divisor;
}

template <class T>
constexpr T round_up(T value, T multiple) {
  return divide_up(value, multiple) * multiple;
}

template <class T>
std::span<const std::byte> bytes_of(const T& value) {
  return std::as_bytes(std::span(&value, 1));
}

/// Counts a context's buffers and textures.
struct Ledger {
  std::uint64_t live_bytes = 0;
  std::uint64_t allocations = 0;    ///< Buffers and textures, ever.
  std::uint64_t written_bytes = 0;  ///< To buffers, ever.

  Ledger operator+(const Ledger& other) const {
    return {live_bytes + other.live_bytes, allocations + other.allocations, written_bytes + other.written_bytes};
  }
};

/// A `Charge` counts its bytes as live in a ledger until it is destroyed.
struct Refund {
  std::uint64_t bytes = 0;
  void operator()(Ledger* ledger) const { ledger->live_bytes -= bytes; }
};
using Charge = std::unique_ptr<Ledger, Refund>;

struct Buffer {
  Owned<WGPUBuffer> handle;
  std::uint64_t size = 0;
  Charge charge;

  [[nodiscard]] WGPUBuffer get() const { return handle.get(); }
};

struct TextureShape {
  glm::uvec2 size{1};
  WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
  WGPUTextureUsage usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment;
  std::uint32_t samples = 1;
  std::uint32_t mip_levels = 1;
  std::uint32_t layers = 1;
  WGPUTextureViewDimension dimension = WGPUTextureViewDimension_2D;

  /// Of all its levels, layers and samples.
  [[nodiscard]] std::uint64_t bytes() const;
};

/// Whole rows of the first level of one of a texture's layers.
struct TextureRows {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint32_t layer = 0;
};

struct Texture {
  Owned<WGPUTexture> handle;
  Owned<WGPUTextureView> view;
  glm::uvec2 size{0};
  Charge charge;
};

/// The levels of a full chain of mipmaps, down to one texel.
std::uint32_t mip_level_count(glm::uvec2 size);

/// One level of one of a texture's layers.
Owned<WGPUTextureView> view_of_level(WGPUTexture texture, std::uint32_t mip_level,
                                     WGPUTextureAspect aspect = WGPUTextureAspect_All, std::uint32_t layer = 0);

/// Refuses a viewport that is not within a texture.
Status check_viewport(const Viewport& viewport, WGPUTexture texture);
/// Refuses a sample count that WebGPU does not support.
Status check_samples(std::uint32_t samples);

inline constexpr WGPUBufferUsage storage_usage =
    WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst | WGPUBufferUsage_CopySrc;
inline constexpr WGPUBufferUsage uniform_usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst;

/// The fixed cost of one write to a buffer equals that of copying about this many bytes.
inline constexpr std::uint32_t write_cost_bytes = 16 << 10;

/// A device, and the one place where its buffers and textures are made. It must outlive them. A large buffer, texture
/// or write for which the process has no memory throws `std::bad_alloc`, because the driver might crash instead.
class Context {
 public:
  /// `write_in_order` stages its bytes in a buffer of `staging_bytes`, and takes a new one when that is full.
  Context(WGPUDevice device, std::uint64_t staging_bytes);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  [[nodiscard]] WGPUDevice device() const { return device_.get(); }
  [[nodiscard]] WGPUQueue queue() const { return queue_.get(); }
  [[nodiscard]] const WGPULimits& limits() const { return limits_; }
  [[nodiscard]] const Ledger& ledger() const { return ledger_; }
  /// The largest storage buffer that can be bound whole.
  [[nodiscard]] std::uint64_t max_storage_bytes() const;

  Buffer make_buffer(std::string_view label, std::uint64_t size, WGPUBufferUsage usage = storage_usage);
  Texture make_texture(std::string_view label, const TextureShape& shape);

  /// Gives `buffer` room for `size` bytes, which must be within `max_storage_bytes`. Returns true if that took a new
  /// buffer, whose contents are zero. A buffer far too large is replaced too.
  bool fit(Buffer& buffer, std::string_view label, std::uint64_t size, WGPUBufferUsage usage = storage_usage);

  /// Writes before any command of the next submit. For data that all views share.
  void write(WGPUBuffer buffer, std::uint64_t offset, std::span<const std::byte> bytes);

  /// Likewise for a texture's first level. By default it writes all rows of the first layer.
  void write(const Texture& texture, std::span<const std::byte> texels, std::optional<TextureRows> rows = {}) const;

  /// Writes at this point of the encoder, so that each of the views in one submit sees its own data.
  void write_in_order(WGPUCommandEncoder encoder, const Buffer& buffer, std::span<const std::byte> bytes,
                      std::uint64_t offset = 0);

 private:
  Buffer make_staging(std::uint64_t size);
  Charge charge(std::uint64_t bytes);

  Owned<WGPUDevice> device_;
  Owned<WGPUQueue> queue_;
  WGPULimits limits_{};
  Ledger ledger_;
  Buffer staging_;
  std::uint64_t staged_bytes_ = 0;
};

}  // namespace farol::gpu
