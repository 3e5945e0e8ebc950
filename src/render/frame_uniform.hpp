#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/glm.hpp>
#include <string>

#include "farol/renderer.hpp"

namespace farol::render {

/// TangleLayout in frame.wgsl.
struct TangleLayout {
  glm::uvec2 origin{0};
  glm::uvec2 band_size{0};
  std::uint32_t first_fragment_word = 0;
  std::uint32_t fragment_capacity = 0;
  glm::uvec2 unused{0};
};

/// Frame in frame.wgsl.
struct FrameUniform {
  glm::mat4 clip_from_offset{1};
  glm::vec4 toward_eye{0};
  glm::vec3 eye{0};
  float ambient_nits = 0;
  glm::uvec2 size{0};
  glm::uvec2 target_origin{0};
  float bloom = 0;
  std::uint32_t bloom_levels = 0;
  float glow_nits = 0;
  std::uint32_t bloom_width = 0;
  glm::vec2 depth_range{0};
  float environment_unit_nits = 0;
  float surrounding_nits = 0;
  float white_nits = 0;
  float shadow_texel = 0;
  std::uint32_t one_shadow_tap = 0;
  float unused = 0;
  TangleLayout tangle;
};
static_assert(sizeof(FrameUniform) == 192 && offsetof(FrameUniform, size) == 96 &&
              offsetof(FrameUniform, depth_range) == 128 && offsetof(FrameUniform, tangle) == 160);

/// Exposure in frame.wgsl.
struct ExposureUniform {
  float stored = 1;
  float remaining = 1;
};

/// Declares the frame's uniform at group 0, binding 0, and the constants of the options.
std::string frame_wgsl(const RendererOptions& options);

}  // namespace farol::render
