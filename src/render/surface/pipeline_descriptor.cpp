#include "render/surface/pipeline_descriptor.hpp"

#include <array>
#include <format>
#include <string>

#include "render/common/targets.hpp"
#include "render/meshes/mesh_store.hpp"
#include "render/surface/surface_shader.hpp"

namespace farol::render {
namespace {

WGPUPrimitiveTopology primitive_topology(Topology topology) {
  if (topology == Topology::points) return WGPUPrimitiveTopology_PointList;
  return topology == Topology::lines ? WGPUPrimitiveTopology_LineList : WGPUPrimitiveTopology_TriangleList;
}

/// The instance's object, and then those of the first `stream_count` streams that the surface has.
struct VertexLayout {
  VertexLayout(Streams streams, std::size_t stream_count) {
    buffers[0] = {WGPUVertexStepMode_Instance, sizeof(std::uint32_t), 1, of_instance.data()};
    for (std::uint32_t i = 0; i < stream_count; ++i) {
      if (has_stream(streams, i)) {
        of_vertex[i] = {.format = vertex_streams[i].format, .shaderLocation = 1 + i};
        buffers[count++] = {WGPUVertexStepMode_Vertex, vertex_streams[i].stride, 1, &of_vertex[i]};
      } else {
        // The shader declares it and ignores it, so any bytes will do, and these take no call to bind.
        of_instance[buffers[0].attributeCount++] = {.format = WGPUVertexFormat_Unorm8x4, .shaderLocation = 1 + i};
      }
    }
  }

  std::array<WGPUVertexAttribute, vertex_streams.size()> of_instance{{{.format = WGPUVertexFormat_Uint32}}};
  std::array<WGPUVertexAttribute, vertex_streams.size()> of_vertex{};
  std::array<WGPUVertexBufferLayout, 1 + vertex_streams.size()> buffers{};
  std::size_t count = 1;
};

gpu::Overrides overrides_of(const PipelineKey& key) {
  gpu::Overrides overrides = overrides_of(key.surface);
  if (key.view_overrides) overrides = overrides + *key.view_overrides;
  if (key.show != Show::shaded) overrides.push_back({"SHOW", static_cast<double>(key.show)});
  return overrides;
}

/// For a GPU debugger, and for the device's errors.
std::string label_of(const StageTraits& stage, const gpu::Overrides& overrides) {
  std::string label(stage.name);
  for (const auto& [name, value] : overrides) label += std::format(" {}={}", name, static_cast<int>(value));
  return label;
}

std::string_view entry_point_of(const PipelineKey& key) {
  if (key.show != Show::shaded) return "diagnose";
  if (key.stage == Stage::shade && is_blended(key.surface)) return "shade_blended";
  return traits_of(key.stage).entry_point;
}

std::string_view vertex_entry_point_of(const PipelineKey& key) {
  return key.stage == Stage::shade && is_blended(key.surface) ? "blending_vertex"
                                                              : traits_of(key.stage).vertex_entry_point;
}

WGPUTextureFormat color_format_of(StageWrites writes) {
  if (writes == StageWrites::layer_count) return layer_count_format;
  if (writes == StageWrites::baked_mask) return baked_mask_format;
  return writes == StageWrites::color ? color_format : WGPUTextureFormat_Undefined;
}

WGPUDepthStencilState depth_state_of(const StageTraits& stage, const SurfaceFeatures& surface, bool has_prepass) {
  if (stage.writes == StageWrites::farthest_depth)
    return gpu::depth_state(depth_format, WGPUCompareFunction_Less, true);
  const bool shades_nearest = stage.writes == StageWrites::color && !is_blended(surface);
  // Glass always has its depth drawn first.
  if (shades_nearest && (has_prepass || is_glass(surface))) {
    return gpu::depth_state(depth_format, WGPUCompareFunction_Equal, false);
  }
  return gpu::depth_state(depth_format, WGPUCompareFunction_GreaterEqual,
                          shades_nearest || stage.writes == StageWrites::depth);
}

}  // namespace

Owned<WGPURenderPipeline> create_surface_pipeline(WGPUDevice device, const RendererOptions& options,
                                                  const PipelineKey& key, WGPUShaderModule module,
                                                  WGPUPipelineLayout layout, const gpu::CreatePipeline& create) {
  const StageTraits& stage = traits_of(key.stage);
  const SurfaceFeatures& surface = key.surface;
  const bool bare = stage.is_bare(surface);
  const gpu::Overrides overrides = overrides_of(key);
  const std::vector<WGPUConstantEntry> constants = gpu::constant_entries(overrides);
  const std::string label = label_of(stage, overrides);

  const bool counts_layers = stage.writes == StageWrites::layer_count;
  const bool bakes = stage.writes == StageWrites::baked_mask;
  const bool adds = counts_layers || key.show == Show::overdraw;
  const bool has_alpha = surface.has(MaterialFeature::blended) && key.show == Show::shaded;
  const WGPUBlendState blend = gpu::blend_state(adds ? WGPUBlendFactor_One : WGPUBlendFactor_OneMinusSrcAlpha);
  const WGPUColorTargetState color{.format = color_format_of(stage.writes),
                                   .blend = adds || has_alpha ? &blend : nullptr,
                                   .writeMask = WGPUColorWriteMask_All};
  const WGPUFragmentState fragment{.module = module,
                                   .entryPoint = to_wgpu(entry_point_of(key)),
                                   .constantCount = constants.size(),
                                   .constants = constants.data(),
                                   .targetCount = color.format != WGPUTextureFormat_Undefined ? 1U : 0U,
                                   .targets = &color};
  const WGPUDepthStencilState depth = depth_state_of(stage, surface, options.prepass);
  const VertexLayout vertices(surface.streams, bare ? 1 : vertex_streams.size());
  const WGPURenderPipelineDescriptor descriptor{
      .label = to_wgpu(label),
      .layout = layout,
      .vertex = {.module = module,
                 .entryPoint = to_wgpu(bare ? "bare_vertex" : vertex_entry_point_of(key)),
                 .constantCount = constants.size(),
                 .constants = constants.data(),
                 .bufferCount = bakes ? 0 : vertices.count,
                 .buffers = vertices.buffers.data()},
      .primitive = {.topology = primitive_topology(surface.topology),
                    .frontFace = surface.mirrored ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
                    .cullMode = surface.has(MaterialFeature::double_sided) ? WGPUCullMode_None : WGPUCullMode_Back},
      .depthStencil = bakes ? nullptr : &depth,
      .multisample = {.count = stage.from_camera ? options.samples : 1, .mask = ~0U},
      .fragment = stage.writes == StageWrites::depth && bare ? nullptr : &fragment};
  return create(device, descriptor);
}

}  // namespace farol::render
