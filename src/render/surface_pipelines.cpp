#include "render/surface_pipelines.hpp"

#include <format>

#include "gpu/shaders.hpp"
#include "render/brdf.wgsl.hpp"
#include "render/forward.wgsl.hpp"
#include "render/frame_uniform.hpp"
#include "render/geometry.wgsl.hpp"
#include "render/hidden.wgsl.hpp"
#include "render/marks.wgsl.hpp"
#include "render/material_store.hpp"
#include "render/mesh_store.hpp"
#include "render/prepass.wgsl.hpp"
#include "render/surroundings.hpp"
#include "render/targets.hpp"

namespace farol::render {
namespace {

std::string feature_overrides() {
  std::string source;
  for (const std::string_view name : feature_names) source += std::format("override {} = false;\n", name);
  return source;
}

/// Whether only the positions are read.
bool is_bare(Stage stage, Features features) { return stage != Stage::shade && !features.has(Feature::masked); }

WGPUPrimitiveTopology topology_of(Features features) {
  if (features.has(Feature::points)) return WGPUPrimitiveTopology_PointList;
  return features.has(Feature::lines) ? WGPUPrimitiveTopology_LineList : WGPUPrimitiveTopology_TriangleList;
}

/// The instance's object, and then the mesh's streams.
struct VertexLayout {
  VertexLayout(Features features, std::size_t stream_count) : count(1 + stream_count) {
    attributes[0] = {.format = WGPUVertexFormat_Uint32};
    buffers[0] = {WGPUVertexStepMode_Instance, sizeof(std::uint32_t), 1, attributes.data()};
    for (std::uint32_t i = 0; i < stream_count; ++i) {
      attributes[1 + i] = {.format = vertex_streams[i].format, .shaderLocation = 1 + i};
      buffers[1 + i] = {WGPUVertexStepMode_Vertex, has_stream(features, i) ? vertex_streams[i].stride : 0, 1,
                        &attributes[1 + i]};
    }
  }

  std::array<WGPUVertexAttribute, 1 + vertex_streams.size()> attributes{};
  std::array<WGPUVertexBufferLayout, 1 + vertex_streams.size()> buffers{};
  std::size_t count;
};

}  // namespace

SurfacePipelines::SurfacePipelines(WGPUDevice device, const RendererOptions& options, const SurfaceLayouts& layouts,
                                   const lights::Lighting& lighting)
    : device_(device), options_(options) {
  const std::string common = gpu::join({frame_wgsl(options), feature_overrides(), wgsl::geometry});
  modules_ = {gpu::make_module(device, "prepass", gpu::join({common, MaterialStore::wgsl(), wgsl::prepass})),
              gpu::make_module(device, "marks",
                               gpu::join({common, lights::Lighting::marking_wgsl(1), wgsl::hidden, wgsl::marks})),
              gpu::make_module(device, "forward",
                               gpu::join({common, lighting.wgsl(1, 0), MaterialStore::wgsl(), wgsl::hidden, wgsl::brdf,
                                          Surroundings::wgsl(), wgsl::forward}))};
  for (std::size_t stage = 0; stage < layouts_.size(); ++stage) {
    layouts_[stage] = gpu::make_pipeline_layout(
        device, {layouts.frame, layouts.lighting_by_stage[stage], layouts.material, layouts.object});
  }
}

std::vector<SurfacePipelines::Key> SurfacePipelines::keys(Stage stage, Features surface,
                                                          const lights::Variant& lights) const {
  Key key{.stage = stage, .features = is_bare(stage, surface) ? surface & raster_features : surface};
  key.features.set(Feature::mirrored, surface.has(Feature::mirrored) != circumstances_.mirrored_view);
  if (!surface.has(Feature::double_sided)) key.cull = WGPUCullMode_Back;
  if (stage != Stage::shade) return {key};

  key.show = circumstances_.show;
  key.lights = lights;
  key.features = key.features | circumstances_.surroundings;
  if (options_.specialisation == Specialisation::off) {
    key.features =
        (key.features | MaterialStore::all_textures() | Features{Feature::metal}) & ~Features{Feature::rough};
  }
  if (!surface.has(Feature::blended) || !surface.has(Feature::double_sided) ||
      topology_of(surface) != WGPUPrimitiveTopology_TriangleList) {
    return {key};
  }
  std::vector both_sides(2, key);
  both_sides[0].cull = WGPUCullMode_Front;
  both_sides[1].cull = WGPUCullMode_Back;
  return both_sides;
}

void SurfacePipelines::prepare(std::span<const Features> surfaces, const Circumstances& circumstances) {
  circumstances_ = circumstances;
  if (options_.specialisation == Specialisation::off) circumstances_.lights = {};
  bool must_wait = false;
  const auto request = [&](Stage stage, Features surface, const lights::Variant& lights, bool needed) {
    for (const Key& key : keys(stage, surface, lights)) {
      must_wait |= cache_.request(key, [this, key] { return compile(key); }) && needed;
    }
  };
  const bool has_stand_in = options_.specialisation == Specialisation::background;
  for (const Features surface : surfaces) {
    if (options_.prepass && !surface.has(Feature::blended)) request(Stage::depth, surface, {}, true);
    if (options_.prepass && surface.has(Feature::blended) && options_.culling.strategy == Culling::clustered) {
      request(Stage::marks, surface, {}, true);
    }
    if (has_stand_in) request(Stage::shade, surface, {}, true);
    request(Stage::shade, surface, circumstances_.lights, !has_stand_in);
  }
  if (must_wait) cache_.finish();
}

SurfaceSetup SurfacePipelines::setup(Stage stage, Features surface) const {
  std::vector<Key> chosen = keys(stage, surface, circumstances_.lights);
  if (!cache_.ready(chosen.front()) || !cache_.ready(chosen.back())) chosen = keys(stage, surface, {});
  return {.back_faces_first = chosen.size() > 1 ? cache_.get(chosen.front()) : nullptr,
          .pipeline = cache_.get(chosen.back()),
          .stream_count = is_bare(stage, surface) ? 1 : vertex_streams.size(),
          .reads_material = !is_bare(stage, surface)};
}

Owned<WGPURenderPipeline> SurfacePipelines::compile(const Key& key) const {
  const Features features = key.features;
  const bool bare = is_bare(key.stage, features);
  const bool shades = key.stage == Stage::shade;
  const bool blended = features.has(Feature::blended);
  WGPUShaderModule module = modules_[static_cast<std::size_t>(key.stage)].get();

  std::vector<WGPUConstantEntry> constants = shades ? key.lights.constants() : std::vector<WGPUConstantEntry>();
  for (std::size_t i = 0; i < feature_names.size(); ++i) {
    constants.push_back(gpu::constant(feature_names[i], features.has(static_cast<Feature>(i))));
  }
  constants.push_back(gpu::constant("SHOW", static_cast<double>(key.show)));

  const WGPUBlendState blend =
      gpu::blend_state(key.show == Show::overdraw ? WGPUBlendFactor_One : WGPUBlendFactor_OneMinusSrcAlpha);
  const WGPUColorTargetState color{
      .format = color_format,
      .blend = key.show == Show::overdraw || (blended && key.show == Show::shaded) ? &blend : nullptr,
      .writeMask = WGPUColorWriteMask_All};
  const WGPUFragmentState fragment{.module = module,
                                   .entryPoint = to_wgpu("fragment"),
                                   .constantCount = constants.size(),
                                   .constants = constants.data(),
                                   .targetCount = shades ? 1U : 0U,
                                   .targets = &color};
  const bool on_prepass = shades && !blended && options_.prepass;
  const bool writes_depth = key.stage == Stage::depth || (shades && !blended && !options_.prepass);
  const WGPUDepthStencilState depth = gpu::depth_state(
      depth_format, on_prepass ? WGPUCompareFunction_Equal : WGPUCompareFunction_GreaterEqual, writes_depth);

  const VertexLayout vertices(features, bare ? 1 : vertex_streams.size());
  const WGPURenderPipelineDescriptor descriptor{
      .label = to_wgpu("surface"),
      .layout = layouts_[static_cast<std::size_t>(key.stage)].get(),
      .vertex = {.module = module,
                 .entryPoint = to_wgpu(bare ? "bare_vertex" : "vertex"),
                 .constantCount = constants.size(),
                 .constants = constants.data(),
                 .bufferCount = vertices.count,
                 .buffers = vertices.buffers.data()},
      .primitive = {.topology = topology_of(features),
                    .frontFace = features.has(Feature::mirrored) ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
                    .cullMode = key.cull},
      .depthStencil = &depth,
      .multisample = {.count = options_.samples, .mask = ~0U},
      .fragment = key.stage == Stage::depth && bare ? nullptr : &fragment};
  return Owned<WGPURenderPipeline>(wgpuDeviceCreateRenderPipeline(device_, &descriptor));
}

}  // namespace farol::render
