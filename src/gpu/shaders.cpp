#include "gpu/shaders.hpp"

#include <format>

#include "gpu/bindings.hpp"
#include "gpu/items.wgsl.hpp"
#include "gpu/passes.hpp"
#include "gpu/samples.wgsl.hpp"
#include "gpu/screen_triangle.wgsl.hpp"

namespace farol::gpu {

const std::string_view wgsl_screen_triangle = wgsl::screen_triangle;

std::string wgsl_constant(std::string_view name, std::uint32_t value) {
  return std::format("const {} = {}u;\n", name, value);
}

std::string wgsl_sample_count(std::uint32_t samples) {
  return join({wgsl_constant("SAMPLES", samples), wgsl::samples});
}

std::string wgsl_items() {
  return join({wgsl_constant("WORKGROUP_SIZE", workgroup_size),
               wgsl_constant("ITEMS_PER_ROW", workgroups_per_row * workgroup_size), wgsl::items});
}

std::string join(std::initializer_list<std::string_view> parts) {
  std::string joined;
  for (const std::string_view part : parts) joined += part;
  return joined;
}

Owned<WGPUShaderModule> make_module(WGPUDevice device, std::string_view label, std::string_view source) {
  const WGPUShaderSourceWGSL wgsl{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = to_wgpu(source)};
  const WGPUShaderModuleDescriptor descriptor{.nextInChain = &wgsl.chain, .label = to_wgpu(label)};
  return Owned<WGPUShaderModule>(wgpuDeviceCreateShaderModule(device, &descriptor));
}

Overrides operator+(Overrides overrides, const Overrides& more) {
  overrides.insert(overrides.end(), more.begin(), more.end());
  return overrides;
}

std::vector<WGPUConstantEntry> constant_entries(const Overrides& overrides) {
  std::vector<WGPUConstantEntry> entries;
  entries.reserve(overrides.size());
  for (const auto& [name, value] : overrides) entries.push_back({.key = to_wgpu(name), .value = value});
  return entries;
}

Kernel make_kernel(WGPUDevice device, WGPUShaderModule module, std::string_view entry_point,
                   const std::vector<WGPUBindGroupLayout>& groups, const Overrides& overrides) {
  wgpuShaderModuleAddRef(module);
  return Kernel([device, constants = constant_entries(overrides), name = std::string(entry_point),
                 held_module = std::shared_ptr(Owned<WGPUShaderModule>(module)),
                 layout = std::shared_ptr(make_pipeline_layout(device, groups))] {
    const WGPUComputePipelineDescriptor descriptor{.label = to_wgpu(name),
                                                   .layout = layout.get(),
                                                   .compute = {.module = held_module.get(),
                                                               .entryPoint = to_wgpu(name),
                                                               .constantCount = constants.size(),
                                                               .constants = constants.data()}};
    return Owned<WGPUComputePipeline>(wgpuDeviceCreateComputePipeline(device, &descriptor));
  });
}

Owned<WGPURenderPipeline> make_pipeline(WGPUDevice device, const ScreenPipeline& screen) {
  const Owned<WGPUPipelineLayout> layout =
      make_pipeline_layout(device, std::vector(screen.group ? 1 : 0, screen.group));
  const WGPUColorTargetState target{.format = screen.color_format, .writeMask = WGPUColorWriteMask_All};
  const std::vector<WGPUConstantEntry> constants = constant_entries(screen.overrides);
  const WGPUFragmentState fragment{.module = screen.module,
                                   .entryPoint = to_wgpu(screen.entry_point),
                                   .constantCount = constants.size(),
                                   .constants = constants.data(),
                                   .targetCount = screen.color_format == WGPUTextureFormat_Undefined ? 0U : 1U,
                                   .targets = &target};
  const WGPUDepthStencilState depth =
      depth_state(screen.depth_format, screen.only_where_far ? WGPUCompareFunction_Equal : WGPUCompareFunction_Always,
                  !screen.only_where_far);
  const WGPURenderPipelineDescriptor descriptor{
      .label = to_wgpu(screen.entry_point),
      .layout = layout.get(),
      .vertex = {.module = screen.module, .entryPoint = to_wgpu(screen.vertex_entry_point)},
      .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
      .depthStencil = screen.depth_format == WGPUTextureFormat_Undefined ? nullptr : &depth,
      .multisample = {.count = screen.samples, .mask = ~0U},
      .fragment = &fragment};
  return Owned<WGPURenderPipeline>(wgpuDeviceCreateRenderPipeline(device, &descriptor));
}

WGPUDepthStencilState depth_state(WGPUTextureFormat format, WGPUCompareFunction compare, bool write) {
  const WGPUStencilFaceState no_stencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                        WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
  return {.format = format,
          .depthWriteEnabled = write ? WGPUOptionalBool_True : WGPUOptionalBool_False,
          .depthCompare = compare,
          .stencilFront = no_stencil,
          .stencilBack = no_stencil};
}

WGPUBlendState blend_state(WGPUBlendFactor keep) {
  const WGPUBlendComponent component{WGPUBlendOperation_Add, WGPUBlendFactor_One, keep};
  return {component, component};
}

Owned<WGPUSampler> make_linear_sampler(WGPUDevice device) {
  const WGPUSamplerDescriptor descriptor{
      .magFilter = WGPUFilterMode_Linear, .minFilter = WGPUFilterMode_Linear, .maxAnisotropy = 1};
  return Owned<WGPUSampler>(wgpuDeviceCreateSampler(device, &descriptor));
}

Owned<WGPUSampler> make_mipmap_sampler(WGPUDevice device, WGPUAddressMode across) {
  const WGPUSamplerDescriptor descriptor{.addressModeU = across,
                                         .magFilter = WGPUFilterMode_Linear,
                                         .minFilter = WGPUFilterMode_Linear,
                                         .mipmapFilter = WGPUMipmapFilterMode_Linear,
                                         .lodMaxClamp = 32,
                                         .maxAnisotropy = 1};
  return Owned<WGPUSampler>(wgpuDeviceCreateSampler(device, &descriptor));
}

}  // namespace farol::gpu
