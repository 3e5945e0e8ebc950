#pragma once

#include <cstdint>
#include <glm/glm.hpp>

#include "gpu/context.hpp"

namespace farol::render {

inline constexpr WGPUTextureFormat color_format = WGPUTextureFormat_RGBA16Float;
inline constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;
inline constexpr WGPUTextureFormat layer_count_format = WGPUTextureFormat_R8Unorm;
inline constexpr WGPUTextureFormat baked_mask_format = WGPUTextureFormat_R8Unorm;
inline constexpr WGPUTextureUsage computed_usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_StorageBinding;

/// The textures that a frame is drawn in. Views of different sizes share them, each using the top left corner.
class Targets {
 public:
  Targets(gpu::Context& context, std::uint32_t samples) : context_(context), samples_(samples) {}

  /// Makes room for a view. Textures that have long been too large are given up.
  void fit(glm::uvec2 size) {
    constexpr std::uint32_t views_before_shrinking = 64;
    largest_lately_ = glm::max(largest_lately_, size);
    glm::uvec2 wanted = glm::max(color_.size, size);
    if (++views_lately_ == views_before_shrinking) {
      wanted = largest_lately_;
      largest_lately_ = size;
      views_lately_ = 0;
    }
    if (wanted == color_.size) return;
    color_ = context_.make_texture("color", {.size = wanted, .format = color_format, .samples = samples_});
    depth_ = context_.make_texture("depth", {.size = wanted, .format = depth_format, .samples = samples_});
  }

  /// Pre-exposed linear light, premultiplied.
  [[nodiscard]] const gpu::Texture& color() const { return color_; }
  /// Reversed.
  [[nodiscard]] const gpu::Texture& depth() const { return depth_; }

 private:
  gpu::Context& context_;
  std::uint32_t samples_;
  gpu::Texture color_;
  gpu::Texture depth_;
  glm::uvec2 largest_lately_{0};
  std::uint32_t views_lately_ = 0;
};

}  // namespace farol::render
