// Shadows, for each view:
//   note where casters changed, and outdate the maps that see it -> choose lights, and plan their faces
//   -> find them in the atlas, or make room -> draw those that are new or outdated -> write the table for the shader

#include "render/shadows.hpp"

#include <optional>

#include "gpu/shaders.hpp"
#include "render/shadow_lights.hpp"
#include "render/shadows.wgsl.hpp"

namespace farol::render {
namespace {

using gpu::Slot;

// A host may draw some of its views without shadows.
constexpr std::uint32_t views_before_freeing = 4 * gpu::Context::max_views_per_submit;

/// What a plan depends on, beside the casters.
struct Occasion {
  Revision lights;
  glm::mat4 clip_from_offset;
  glm::vec3 eye;
  glm::uvec2 size;
  glm::vec3 receivers_low;
  glm::vec3 receivers_high;
  bool one_tap;
  bool repeatable;

  bool operator==(const Occasion&) const = default;
};

Owned<WGPUSampler> make_comparing_sampler(WGPUDevice device) {
  const WGPUSamplerDescriptor descriptor{.magFilter = WGPUFilterMode_Linear,
                                         .minFilter = WGPUFilterMode_Linear,
                                         .compare = WGPUCompareFunction_GreaterEqual,
                                         .maxAnisotropy = 1};
  return Owned<WGPUSampler>(wgpuDeviceCreateSampler(device, &descriptor));
}

}  // namespace

struct Shadows::Maps {
  Maps(WGPUDevice device, std::uint64_t bytes, const lights::Lighting& lighting, const SceneMirror& mirror)
      : casters(mirror), atlas(bytes), pass(device, atlas), table(device, lighting) {}

  ShadowCasters casters;
  ShadowLights lights;
  ShadowAtlas atlas;
  ShadowPass pass;
  ShadowTable table;
  std::optional<Occasion> occasion;
  ShadowChoice choice;
  ShadowPlan plan;
  bool plan_has_only_cubes = true;
  bool incomplete = false;
};

Shadows::Shadows(gpu::Context& context, const RendererOptions& options, const lights::Lighting& lighting,
                 const SceneMirror& mirror)
    : context_(context),
      options_(options),
      lighting_(lighting),
      mirror_(mirror),
      sampler_(make_comparing_sampler(context.device())),
      no_maps_(context.make_texture("no shadow maps", ShadowPass::texture_shape(1, 1))),
      no_table_(context.make_buffer("no shadow table", 0)) {}

Shadows::~Shadows() = default;

void Shadows::draw(const gpu::Recorder& recorder, const Scene& scene, const DrawOptions& options,
                   const lights::ViewGeometry& geometry, const Bounds& receivers, const CasterSource& source,
                   FrameUniform& uniform) {
  views_skipped_ = 0;
  if (!maps_) maps_ = std::make_unique<Maps>(context_.device(), options_.shadow_bytes, lighting_, mirror_);
  Maps& maps = *maps_;
  const std::vector<Bounds> changes = maps.casters.sync(scene);
  maps.atlas.outdate(changes);

  const Occasion occasion{scene.lights.revision(), uniform.clip_from_offset, uniform.eye,     uniform.size,
                          receivers.low,           receivers.high,           takes_one_tap(), options.repeatable};
  counts_.faces_drawn = 0;
  if (occasion != maps.occasion || !changes.empty() || maps.incomplete) {
    ShadowPlan plan;
    maps.choice = {};
    if (!receivers.empty()) {
      const ShadowView view(geometry, uniform.clip_from_offset, receivers, maps.casters.bounds());
      maps.choice = maps.lights.choose(scene.lights, view);
      plan = plan_shadows(scene.lights.slots(), maps.choice.indices, view, maps.atlas);
    }
    // Where a map lies shows in the last bits.
    const bool placed_alike = maps.occasion && maps.occasion->repeatable && plan.faces == maps.plan.faces;
    if ((options.repeatable && !placed_alike) || maps.incomplete) maps.atlas.clear();
    const std::span<ShadowAtlas::Tile* const> tiles = maps.atlas.place(plan.faces);
    counts_.faces_drawn = maps.pass.draw(recorder, tiles, scene, maps.casters, source);
    maps.table.write(recorder, plan, tiles, maps.atlas.side_texels(), takes_one_tap() ? 1 : 1.5F);
    maps.plan_has_only_cubes = std::ranges::all_of(
        plan.lights, [](const ShadowedLight& light) { return light.mapping == ShadowMapping::cube; });
    maps.plan = std::move(plan);
    maps.occasion = occasion;
    maps.incomplete = counts_.faces_drawn > 0 && source.pipelines.awaits_verdict(mirror_.feature_sets());
  }
  maps.table.find_heads(recorder);
  counts_.shadowed_lights = static_cast<std::uint32_t>(maps.choice.indices.size());
  counts_.unshadowed_lights = maps.choice.left_out + options.gpu_lights.count;
  uniform.shadow_texel = 1 / static_cast<float>(maps.atlas.side_texels());
  uniform.one_shadow_tap = takes_one_tap();
}

ShadowVariant Shadows::variant() const {
  // With spots, a sun or few lamps it would often change, and each variant is a compile. With too many lamps, most have
  // no shadow, and are better skipped at once.
  const auto kinds = lighting_.variant().features;
  const bool is_worth_it =
      !kinds.spots && !kinds.directional && takes_one_tap() && lighting_.light_count() <= max_shadowed_lights;
  return {takes_one_tap(), is_worth_it && (!maps_ || maps_->plan_has_only_cubes)};
}

void Shadows::skip() {
  counts_ = {};
  if (!maps_ || ++views_skipped_ < views_before_freeing) return;
  freed_ = ledger();
  freed_.live_bytes = 0;
  maps_.reset();
}

std::string Shadows::wgsl() { return gpu::join({ShadowTable::wgsl(), wgsl::shadows}); }

std::vector<Slot> Shadows::slots() {
  return {Slot::depth_array_texture, Slot::comparing_sampler, Slot::storage, Slot::storage};
}

std::vector<gpu::Resource> Shadows::resources() const {
  if (!maps_) return {no_maps_, sampler_.get(), no_table_, no_table_};
  return {maps_->pass.maps(), sampler_.get(), maps_->table.heads(), maps_->table.records()};
}

gpu::Ledger Shadows::ledger() const { return maps_ ? freed_ + maps_->pass.ledger() + maps_->table.ledger() : freed_; }

}  // namespace farol::render
