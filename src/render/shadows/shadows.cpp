#include "render/shadows/shadows.hpp"

#include "render/lighting/light_lists.hpp"
#include "render/shadows/bulbs.wgsl.hpp"
#include "render/shadows/depth_receivers.wgsl.hpp"
#include "render/shadows/map_heads.wgsl.hpp"
#include "render/shadows/point_lights.wgsl.hpp"
#include "render/shadows/recorded_lights.wgsl.hpp"
#include "render/shadows/shadow_choice.wgsl.hpp"
#include "render/shadows/shadow_rays.wgsl.hpp"
#include "render/shadows/visibility_records.wgsl.hpp"

namespace farol::render {
namespace {

// What shadows need outlives a few views without them, since a host may mix views with and without.
constexpr std::uint32_t views_before_freeing = 64;

Owned<WGPUSampler> make_nearest_sampler(WGPUDevice device) {
  const WGPUSamplerDescriptor descriptor{.maxAnisotropy = 1};
  return Owned<WGPUSampler>(wgpuDeviceCreateSampler(device, &descriptor));
}

}  // namespace

ShadingFeature Shadows::rays_feature(const RendererOptions& options) {
  const ShadingFeature lights = LightLists::feature(options);
  const ShadingFeature bvh = SceneBvh::feature();
  return {gpu::join({lights.wgsl, bvh.wgsl, wgsl::shadow_uniform, wgsl::bulbs}),
          lights.bindings + bvh.bindings + gpu::BindingList{gpu::binding::uniform("shadows", "Shadows")}};
}

ShadingFeature Shadows::feature(const RendererOptions& options) {
  const ShadingFeature rays = rays_feature(options);
  const ShadingFeature maps = ShadowMaps::feature();
  return {gpu::join({rays.wgsl, maps.wgsl, wgsl::shadow_rays, wgsl::shadow_choice, wgsl::point_lights}),
          rays.bindings + maps.bindings};
}

ShadingFeature Shadows::recorded_feature() {
  return {
      gpu::join({wgsl::visibility_records, wgsl::recorded_lights}),
      {gpu::binding::integer_texture("visibility_heads"), gpu::binding::storage("visibility_pool", "array<vec4u>")}};
}

ShadingFeature Shadows::from_depth_feature() { return {std::string(wgsl::depth_receivers)}; }

Shadows::Shadows(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader,
                 const lights::Lighting& lighting)
    : context_(context),
      options_(options),
      shader_(shader),
      lighting_(lighting),
      uniform_(context, "shadows"),
      no_buffer_(context.make_buffer("no shadows", 0)),
      no_heads_(context.make_texture("no visibility", {.format = visibility_format, .usage = computed_usage})),
      no_maps_(context.make_texture("no shadow maps", ShadowPass::texture_shape(1, 1))),
      sampler_(make_nearest_sampler(context.device())) {}

bool Shadows::has_records(const DrawOptions& options) const {
  // The lists of `object` belong to objects, which the depth buffer does not name.
  return options.shadows && options_.prepass && options_.culling.strategy != Culling::object &&
         shows_shadows(options.show);
}

Status Shadows::upload(const gpu::Recorder& recorder, const Scene& scene, const SceneMirror& mirror,
                       const DrawOptions& options) {
  is_recorded_ = false;
  if (!options.shadows) {
    if (bvh_ && ++views_skipped_ >= views_before_freeing) {
      bvh_.reset();
      maps_.reset();
      heads_bindings_.reset();
      visibility_.reset();
    }
    return {};
  }
  views_skipped_ = 0;
  if (!bvh_) bvh_.emplace(context_);
  if (!maps_) maps_.emplace(context_, options_, shader_, ++maps_made_);
  const Result<std::vector<CasterChange>> changes = bvh_->sync(recorder, scene, mirror);
  if (!changes) {
    maps_.reset();
    return changes.error();
  }
  maps_->note(*changes, bvh_->casters());
  if (has_records(options)) {
    if (!visibility_) visibility_.emplace(context_, options_, feature(options_));
    visibility_->warm({.maps = may_get_maps(scene.lights), .masks = bvh_->has_masks()});
  }
  return {};
}

gpu::Resources Shadows::record(const DrawContext& context, const Scene& scene, const SurfaceInputs& surfaces,
                               ShadowHistory& history) {
  gpu::Resources resources{
      {"bvh", no_buffer_},          {"visibility_heads", no_heads_}, {"visibility_pool", no_buffer_},
      {"shadow_table", no_buffer_}, {"shadow_maps", no_maps_},       {"shadow_sampler", sampler_.get()}};
  wgsl::Shadows uniform;
  if (context.options.shadows) {
    bvh_->bake_masks(context.recorder, shader_, surfaces);
    resources.push_back({"bvh", bvh_->buffer()});
    if (const Bounds casters = bvh_->bounds(); !casters.empty()) {
      uniform = {.casters_centre = casters.center(), .casters_diagonal = glm::length(casters.size())};
    }
  }
  if (context.options.shadows && shows_shadows(context.options.show) &&
      maps_->record(context, scene, *bvh_, surfaces, history)) {
    uniform.first_head = maps_->table().first_head();
    uniform.texel = 1 / static_cast<float>(maps_->texture().size.x);
    resources.push_back({"shadow_maps", maps_->texture()});
    resources.push_back({"shadow_table", maps_->table().upload(context.recorder, lighting_.slot_count())});
  }
  if (has_records(context.options)) {
    uniform.has_records = 1;
    resources =
        resources + visibility_->plan(context, {scene.lights.revision().collection, lighting_.expected_list_length()});
  }
  resources.push_back({"shadows", uniform_.write(context.recorder, uniform)});
  is_recorded_ = context.options.shadows;
  if (uniform.first_head != 0) find_heads(context.recorder, surfaces.resources + resources);
  return resources;
}

void Shadows::find_heads(const gpu::Recorder& recorder, const gpu::Resources& inputs) {
  if (!heads_bindings_) {
    WGPUDevice device = context_.device();
    const ShadingFeature rays = rays_feature(options_);
    heads_bindings_.emplace(
        device, WGPUShaderStage_Compute,
        rays.bindings + gpu::BindingList{gpu::binding::writable_storage("shadow_table", "array<u32>")});
    const auto module = gpu::make_module(device, "map heads",
                                         gpu::join({gpu::wgsl_sample_count(1), gpu::wgsl_items(),
                                                    heads_bindings_->wgsl(0), rays.wgsl, wgsl::map_heads}));
    find_heads_ = gpu::make_kernel(device, module.get(), "find_heads", {heads_bindings_->layout()});
  }
  gpu::ComputePass pass(recorder, "shadows");
  pass.bind(0, heads_bindings_->bind(inputs));
  pass.run_items(find_heads_, lighting_.slot_count());
}

void Shadows::trace(const DrawContext& context, const gpu::Resources& inputs, Strip rows) {
  if (has_records(context.options)) visibility_->record(context, inputs, rows);
}

}  // namespace farol::render
