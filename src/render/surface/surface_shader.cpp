#include "render/surface/surface_shader.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "render/common/frame_wgsl.hpp"
#include "render/common/microfacets.wgsl.hpp"
#include "render/materials/material_bindings.hpp"
#include "render/materials/shader_source.hpp"
#include "render/mirror/object.wgsl.hpp"
#include "render/surface/alpha_mask.wgsl.hpp"
#include "render/surface/brdf.wgsl.hpp"
#include "render/surface/direct_light.wgsl.hpp"
#include "render/surface/extended_brdf.wgsl.hpp"
#include "render/surface/extensions.wgsl.hpp"
#include "render/surface/forward.wgsl.hpp"
#include "render/surface/fragment_inputs.wgsl.hpp"
#include "render/surface/geometry.wgsl.hpp"
#include "render/surface/hidden.wgsl.hpp"
#include "render/surface/material.wgsl.hpp"
#include "render/surface/shader_hooks.wgsl.hpp"
#include "render/surface/thin_film.wgsl.hpp"

namespace farol::render {
namespace {

/// Calls `visit` with the name and the value of each constant that a surface decides.
void visit_overrides(const SurfaceFeatures& surface, const auto& visit) {
  const auto visit_flags = [&]<class Flag>(Flags<Flag> flags, const auto& names) {
    for (std::size_t i = 0; i < names.size(); ++i) visit(names[i], flags.has(static_cast<Flag>(i)));
  };
  visit("HAS_SHADER", surface.shader != 0);
  visit("SHADOWED", surface.receives_shadow);
  visit("LINES", surface.topology == Topology::lines);
  visit("POINTS", surface.topology == Topology::points);
  visit("MIRRORED", surface.mirrored);
  visit_flags(surface.material, material_overrides);
  visit_flags(surface.textures, texture_overrides);
  visit_flags(surface.streams, stream_overrides);
}

/// What the surface shader itself reads of a view.
std::vector<ShadingFeature> own_features(const RendererOptions& options) {
  using enum Stage;
  return {{.bindings = {frame_binding().visible_to(WGPUShaderStage_Vertex | WGPUShaderStage_Fragment)},
           .stages = Stages::up_to(shade)},
          {.wgsl = gpu::join({wgsl::object, wgsl::geometry}),
           .bindings = {gpu::binding::storage("objects", "array<Object>").visible_to(WGPUShaderStage_Vertex)},
           .stages = Stages::up_to(bake_mask)},
          {.wgsl = std::string(wgsl::hidden),
           .bindings = {gpu::binding::depth_texture("prepass_depth", options.samples),
                        gpu::binding::uniform("sample_doubt_px", "f32")},
           .stages = {mark_slices, peel_glass, peel_nearest_glass, list_fragments, attenuate, shade}},
          {.wgsl = gpu::join({wgsl::material, wgsl::extensions, wgsl::shader_hooks, wgsl::microfacets, wgsl::brdf,
                              wgsl::thin_film, wgsl::extended_brdf, wgsl::alpha_mask, wgsl::fragment_inputs,
                              wgsl::direct_light}),
           .bindings = {exposure_binding()}}};
}

}  // namespace

SurfaceShader::SurfaceShader(const RendererOptions& options, const std::vector<ShadingFeature>& features,
                             std::string diagnostic_wgsl)
    : common_wgsl_(frame_wgsl(options)), diagnostic_wgsl_(std::move(diagnostic_wgsl)) {
  std::vector<ShadingFeature> all = own_features(options);
  all.insert(all.end(), features.begin(), features.end());
  gpu::BindingList whole;
  for (const ShadingFeature& feature : all) {
    common_wgsl_ += feature.wgsl;
    whole = whole + feature.bindings;
  }
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    gpu::BindingList part;
    for (const ShadingFeature& feature : all) {
      if (feature.stages.has(static_cast<Stage>(stage))) part = part + feature.bindings;
    }
    view_bindings_[stage] = part.numbered_as(whole);
  }
  common_wgsl_ += whole.wgsl(view_group);
  visit_overrides({},
                  [&](std::string_view name, bool) { common_wgsl_ += std::format("override {} = false;\n", name); });
}

std::string SurfaceShader::wgsl(std::string_view own, bool diagnostic) const {
  const bool with_shader = !own.empty();
  return join_with_renderer(
      own, gpu::join({common_wgsl_, material_bindings(with_shader).wgsl(material_group), material_wgsl(with_shader),
                      diagnostic ? diagnostic_wgsl_ : wgsl::forward}));
}

gpu::BindingCounts SurfaceShader::most_bindings() const {
  gpu::BindingCounts most;
  for (const gpu::BindingList& view : view_bindings_) {
    for (const bool with_shader : {false, true}) {
      const gpu::BindingCounts counts =
          gpu::count_bindings(view + material_bindings(with_shader), WGPUShaderStage_Fragment);
      most = {std::max(most.textures, counts.textures), std::max(most.samplers, counts.samplers),
              std::max(most.storage_buffers, counts.storage_buffers),
              std::max(most.uniform_buffers, counts.uniform_buffers)};
    }
  }
  return most;
}

gpu::Overrides overrides_of(const SurfaceFeatures& surface) {
  gpu::Overrides overrides;
  visit_overrides(surface, [&](std::string_view name, bool is_set) {
    if (is_set) overrides.push_back({name});
  });
  return overrides;
}

}  // namespace farol::render
