#include "render/surface_pipelines.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "gpu/shaders.hpp"
#include "render/backdrop_levels.wgsl.hpp"
#include "render/brdf.wgsl.hpp"
#include "render/forward.wgsl.hpp"
#include "render/fragment_lists.hpp"
#include "render/frame_uniform.hpp"
#include "render/geometry.wgsl.hpp"
#include "render/hidden.wgsl.hpp"
#include "render/layered_brdf.wgsl.hpp"
#include "render/marks.wgsl.hpp"
#include "render/mesh_store.hpp"
#include "render/microfacets.wgsl.hpp"
#include "render/prepass.wgsl.hpp"
#include "render/refraction.wgsl.hpp"
#include "render/shader_hooks.wgsl.hpp"
#include "render/shader_source.hpp"
#include "render/shadows.hpp"
#include "render/surroundings.hpp"
#include "render/targets.hpp"
#include "render/texel_mean.wgsl.hpp"
#include "render/thin_film.wgsl.hpp"

namespace farol::render {
namespace {

/// What every stage's module holds.
std::string common_wgsl(const RendererOptions& options) {
  std::string source = gpu::join({frame_wgsl(options), wgsl::geometry, wgsl::hidden});
  for (const std::string_view name : feature_names) source += std::format("override {} = false;\n", name);
  return source;
}

bool writes_only_depth(Stage stage) { return stage == Stage::depth || stage == Stage::shadow; }

/// Whether only the positions are read.
bool is_bare(Stage stage, Features features) {
  return stage == Stage::marks || (writes_only_depth(stage) && !features.has(Feature::masked));
}

/// Those of a surface's features that a stage depends on. The fewer they are, the more surfaces share a pipeline.
Features features_for(Stage stage, Features surface) {
  if (is_bare(stage, surface)) return surface & raster_features;
  if (stage != Stage::shade && !surface.has(Feature::shader)) return surface & (raster_features | alpha_features);
  return surface & ~Features{Feature::shadowed};
}

std::string_view fragment_entry_point(Stage stage, Features features) {
  if (writes_only_depth(stage)) return "mask";
  if (stage == Stage::listing) return "list_fragment";
  if (stage == Stage::cover) return "cover";
  return features.has(Feature::blended) ? "blend" : "fragment";
}

WGPUPrimitiveTopology topology_of(Features features) {
  if (features.has(Feature::points)) return WGPUPrimitiveTopology_PointList;
  return features.has(Feature::lines) ? WGPUPrimitiveTopology_LineList : WGPUPrimitiveTopology_TriangleList;
}

/// The instance's object, and then those of the first `stream_count` streams that the surface has.
struct VertexLayout {
  VertexLayout(Features features, std::size_t stream_count) {
    buffers[0] = {WGPUVertexStepMode_Instance, sizeof(std::uint32_t), 1, of_instance.data()};
    for (std::uint32_t i = 0; i < stream_count; ++i) {
      if (has_stream(features, i)) {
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

}  // namespace

SurfacePipelines::SurfacePipelines(WGPUDevice device, const RendererOptions& options, const SurfaceLayouts& layouts,
                                   const lights::Lighting& lighting, const MaterialStore& materials)
    : device_(device),
      options_(options),
      lighting_(lighting),
      materials_(materials),
      marks_module_(gpu::make_module(
          device, "marks", gpu::join({common_wgsl(options), lights::Lighting::marking_wgsl(1), wgsl::marks}))),
      surface_module_(gpu::make_module(device, "surface", surface_wgsl(""))),
      no_material_(layouts.empty.bind({})) {
  const std::array material_layouts{materials.layout(false), materials.layout(true), layouts.empty.layout()};
  for (std::size_t stage = 0; stage < layouts_.size(); ++stage) {
    for (std::size_t i = 0; i < material_layouts.size(); ++i) {
      const auto [frame, lit] = layouts.view_by_stage[stage];
      layouts_[stage][i] = gpu::make_pipeline_layout(device, {frame, lit, material_layouts[i], layouts.object});
    }
  }
}

std::string SurfacePipelines::surface_wgsl(std::string_view own) const {
  return join_with_renderer(
      own, gpu::join({common_wgsl(options_), lighting_.wgsl(1, 0), Shadows::wgsl(), MaterialStore::wgsl(!own.empty()),
                      wgsl::shader_hooks, wgsl::microfacets, wgsl::brdf, Surroundings::wgsl(), wgsl::thin_film,
                      wgsl::backdrop_levels, wgsl::texel_mean, wgsl::refraction, wgsl::layered_brdf, wgsl::prepass,
                      FragmentLists::wgsl(), wgsl::forward}));
}

Status SurfacePipelines::check_shader(Features surface) {
  if (!surface.has(Feature::shader)) return {};
  const ShaderText& text = materials_.shader(surface.shader());
  Program& program = programs_[surface.shader()];
  if (!program.verdict) {
    program.verdict = gpu::validate(device_, [&] {
      program.module = gpu::make_module(device_, "material", surface_wgsl(text.wgsl));
      // Some errors, such as bindings of its own, show only in a pipeline.
      static_cast<void>(compile(key_for(Stage::shade, surface, true), program.module.get(), gpu::create_pipeline));
    });
  }
  const std::optional<std::string>& message = *program.verdict;
  if (message && !message->empty()) return locate_error(text.wgsl, *message).within(text.material);
  return {};
}

bool SurfacePipelines::awaits_verdict(Features surface) const {
  return surface.has(Feature::shader) && !programs_.at(surface.shader()).verdict->has_value();
}

bool SurfacePipelines::awaits_verdict(std::span<const Features> surfaces) const {
  return std::ranges::any_of(surfaces, [&](Features surface) { return awaits_verdict(surface); });
}

WGPUShaderModule SurfacePipelines::module_for(const Key& key) const {
  if (key.stage == Stage::marks) return marks_module_.get();
  return key.features.has(Feature::shader) ? programs_.at(key.features.shader()).module.get() : surface_module_.get();
}

SurfacePipelines::Key SurfacePipelines::key_for(Stage stage, Features surface, bool narrow) const {
  Key key{.stage = stage, .features = features_for(stage, surface)};
  if (stage == Stage::shadow) {
    // Both sides of any surface cast a shadow.
    key.features = (key.features & ~raster_features) | Features{Feature::double_sided};
    return key;
  }
  key.features.set(Feature::mirrored, surface.has(Feature::mirrored) != circumstances_.mirrored_view);
  if (stage != Stage::shade) return key;

  key.show = circumstances_.show;
  key.features.set(Feature::shadowed, circumstances_.shadows && surface.has(Feature::shadowed));
  if (narrow && options_.specialisation != Specialisation::off) {
    key.lights = circumstances_.lights;
    if (key.features.has(Feature::shadowed)) key.shadows = circumstances_.shadows.value_or(ShadowVariant());
  }
  key.features = key.features | circumstances_.surroundings;
  if (options_.specialisation == Specialisation::off) {
    key.features =
        (key.features | MaterialStore::core_textures() | Features{Feature::metal}) & ~Features{Feature::rough};
  }
  return key;
}

Status SurfacePipelines::prepare(std::span<const Features> surfaces, const Circumstances& circumstances) {
  circumstances_ = circumstances;
  for (const Features surface : surfaces) {
    if (Status sound = check_shader(surface); !sound) return sound;
  }
  request_all(surfaces);
  return {};
}

void SurfacePipelines::prepare_again(std::span<const Features> surfaces, ShadowVariant shadows) {
  if (std::exchange(circumstances_.shadows, shadows) != shadows) request_all(surfaces);
}

void SurfacePipelines::request_all(std::span<const Features> surfaces) {
  bool must_wait = false;
  const auto request = [&](Stage stage, Features surface, bool narrow, bool needed) {
    const Key key = key_for(stage, surface, narrow);
    const auto job = [this, key, module = module_for(key)](const gpu::CreatePipeline& create) {
      return compile(key, module, create);
    };
    must_wait |= cache_.request(key, needed, job) && needed;
  };
  const bool has_stand_in = options_.specialisation == Specialisation::background;
  for (const Features surface : surfaces) {
    if (awaits_verdict(surface)) continue;
    if (options_.prepass && !surface.has(Feature::blended)) request(Stage::depth, surface, false, true);
    if (options_.prepass && is_see_through(surface) && options_.culling.strategy == Culling::clustered) {
      request(Stage::marks, surface, false, true);
    }
    if (surface.has(Feature::blended)) {
      request(Stage::listing, surface, false, true);
      request(Stage::cover, surface, false, true);
    }
    if (circumstances_.shadows && casts_shadow(surface)) request(Stage::shadow, surface, false, true);
    if (has_stand_in) request(Stage::shade, surface, false, true);
    request(Stage::shade, surface, true, !has_stand_in);
  }
  if (must_wait) cache_.finish();
}

SurfaceSetup SurfacePipelines::setup(Stage stage, Features surface) const {
  if (awaits_verdict(surface)) return {};
  Key key = key_for(stage, surface, true);
  if (!cache_.ready(key)) key = key_for(stage, surface, false);
  return {.pipeline = cache_.get(key),
          .streams = key.features & stream_features,
          .no_material = is_bare(stage, surface) ? no_material_ : nullptr};
}

Owned<WGPURenderPipeline> SurfacePipelines::compile(const Key& key, WGPUShaderModule module,
                                                    const gpu::CreatePipeline& create) const {
  const Features features = key.features;
  const bool bare = is_bare(key.stage, features);
  const bool shades = key.stage == Stage::shade;
  const bool blended = features.has(Feature::blended);

  std::vector<WGPUConstantEntry> constants = shades ? key.lights.constants() : std::vector<WGPUConstantEntry>();
  for (std::size_t i = 0; i < feature_names.size(); ++i) {
    constants.push_back(gpu::constant(feature_names[i], features.has(static_cast<Feature>(i))));
  }
  if (key.shadows.one_tap) constants.push_back(gpu::constant("ONE_SHADOW_TAP", 1));
  if (key.shadows.only_cubes) constants.push_back(gpu::constant("ONLY_CUBE_SHADOWS", 1));
  constants.push_back(gpu::constant("SHOW", static_cast<double>(key.show)));

  const WGPUBlendState blend =
      gpu::blend_state(key.show == Show::overdraw ? WGPUBlendFactor_One : WGPUBlendFactor_OneMinusSrcAlpha);
  const WGPUColorTargetState color{
      .format = color_format,
      .blend = key.show == Show::overdraw || (blended && key.show == Show::shaded) ? &blend : nullptr,
      .writeMask = WGPUColorWriteMask_All};
  const WGPUFragmentState fragment{.module = module,
                                   .entryPoint = to_wgpu(fragment_entry_point(key.stage, features)),
                                   .constantCount = constants.size(),
                                   .constants = constants.data(),
                                   .targetCount = shades || key.stage == Stage::cover ? 1U : 0U,
                                   .targets = &color};
  const bool on_prepass = shades && !blended && options_.prepass;
  const bool writes_depth = writes_only_depth(key.stage) || (shades && !blended && !options_.prepass);
  const WGPUDepthStencilState depth = gpu::depth_state(
      depth_format, on_prepass ? WGPUCompareFunction_Equal : WGPUCompareFunction_GreaterEqual, writes_depth);

  const VertexLayout vertices(features, bare ? 1 : vertex_streams.size());
  const WGPURenderPipelineDescriptor descriptor{
      .label = to_wgpu("surface"),
      .layout = layouts_[static_cast<std::size_t>(key.stage)][bare ? 2 : features.has(Feature::shader)].get(),
      .vertex = {.module = module,
                 .entryPoint = to_wgpu(bare ? "bare_vertex" : "vertex"),
                 .constantCount = constants.size(),
                 .constants = constants.data(),
                 .bufferCount = vertices.count,
                 .buffers = vertices.buffers.data()},
      .primitive = {.topology = topology_of(features),
                    .frontFace = features.has(Feature::mirrored) ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
                    .cullMode = features.has(Feature::double_sided) ? WGPUCullMode_None : WGPUCullMode_Back},
      .depthStencil = &depth,
      .multisample = {.count = key.stage == Stage::shadow ? 1 : options_.samples, .mask = ~0U},
      .fragment = writes_only_depth(key.stage) && bare ? nullptr : &fragment};
  return create(device_, descriptor);
}

}  // namespace farol::render
