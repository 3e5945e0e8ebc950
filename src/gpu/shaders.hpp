#pragma once
// WGSL put together from files, and the pipelines made of it.

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "farol/webgpu.hpp"
#include "gpu/kernel.hpp"

namespace farol::gpu {

/// Threads in a workgroup of a kernel that has one thread an item. WGSL sees it as WORKGROUP_SIZE.
inline constexpr std::uint32_t workgroup_size = 64;

/// The declaration of a `u32` that C++ and WGSL must agree on.
std::string wgsl_constant(std::string_view name, std::uint32_t value);

/// Declares SAMPLES and `sample_position`.
std::string wgsl_sample_count(std::uint32_t samples);

/// Declares WORKGROUP_SIZE, and `item_index` for kernels run by `ComputePass::run_items`.
std::string wgsl_items();

std::string join(std::initializer_list<std::string_view> parts);

Owned<WGPUShaderModule> make_module(WGPUDevice device, std::string_view label, std::string_view source);

/// The value of an `override` constant.
struct Override {
  std::string_view name;
  double value = 1;

  auto operator<=>(const Override&) const = default;
};
using Overrides = std::vector<Override>;

Overrides operator+(Overrides overrides, const Overrides& more);
std::vector<WGPUConstantEntry> constant_entries(const Overrides& overrides);

/// The device and the overrides' names must outlive the kernel.
Kernel make_kernel(WGPUDevice device, WGPUShaderModule module, std::string_view entry_point,
                   const std::vector<WGPUBindGroupLayout>& groups, const Overrides& overrides = {});

/// A pipeline that runs a fragment shader over its viewport. Its module starts with `wgsl_screen_triangle`.
struct ScreenPipeline {
  WGPUShaderModule module = nullptr;
  std::string_view entry_point;
  WGPUBindGroupLayout group = nullptr;  ///< If it has one.
  WGPUTextureFormat color_format = WGPUTextureFormat_Undefined;
  WGPUTextureFormat depth_format = WGPUTextureFormat_Undefined;
  bool only_where_far = false;  ///< Draws where depth is 0, and writes none.
  std::uint32_t samples = 1;
  Overrides overrides;
  std::string_view vertex_entry_point = "screen_triangle";
};

/// Declares a vertex stage whose output is `ScreenPoint { pixel, uv }`.
extern const std::string_view wgsl_screen_triangle;

Owned<WGPURenderPipeline> make_pipeline(WGPUDevice device, const ScreenPipeline& screen);

WGPUDepthStencilState depth_state(WGPUTextureFormat format, WGPUCompareFunction compare, bool write);

/// Source plus destination times `keep`, for colour and alpha alike.
WGPUBlendState blend_state(WGPUBlendFactor keep);

/// A sampler that filters linearly within one level and clamps at the edges.
Owned<WGPUSampler> make_linear_sampler(WGPUDevice device);

/// One that filters between levels too.
Owned<WGPUSampler> make_mipmap_sampler(WGPUDevice device, WGPUAddressMode across);

}  // namespace farol::gpu
