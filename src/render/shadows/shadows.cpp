// Shadows, for each view:
//   1. Find where casters changed, and mark the maps that see those regions as outdated.
//   2. Choose the lights that get shadows, and plan their faces.
//   3. Find those faces in the atlas or make room for them, and draw the ones that are new or outdated.
//   4. Write the table by which a shader finds a light's maps.

#include "render/shadows/shadows.hpp"

#include <algorithm>

#include "render/shadows/shadow_pass.hpp"
#include "render/shadows/shadow_table.hpp"
#include "render/shadows/shadows.wgsl.hpp"

namespace farol::render {
namespace {

// The maps outlive a few views without shadows, since a host may mix views with and without them.
constexpr std::uint32_t views_before_freeing = 64;

Owned<WGPUSampler> make_comparing_sampler(WGPUDevice device) {
  const WGPUSamplerDescriptor descriptor{.magFilter = WGPUFilterMode_Linear,
                                         .minFilter = WGPUFilterMode_Linear,
                                         .compare = WGPUCompareFunction_GreaterEqual,
                                         .maxAnisotropy = 1};
  return Owned<WGPUSampler>(wgpuDeviceCreateSampler(device, &descriptor));
}

}  // namespace

struct Shadows::Maps {
  Maps(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader, const SceneMirror& mirror)
      : casters(mirror),
        atlas(options.shadow_bytes),
        pass(context, shader, atlas),
        table(context, options.culling.strategy) {}

  ShadowCasters casters;
  ShadowLights lights;
  ShadowAtlas atlas;
  ShadowPass pass;
  ShadowTable table;
  std::optional<ShadowHistory::PlanKey> placed;  ///< The plan that the table describes.
  /// That plan's faces, if it was placed in an empty atlas for a repeatable frame.
  std::optional<std::vector<ShadowFace>> repeatable_faces;
  bool incomplete = false;  ///< Whether a caster was skipped because a browser was still validating its shader.
};

ShadingFeature Shadows::feature() {
  namespace binding = gpu::binding;
  return {gpu::join({ShadowTable::wgsl(), wgsl::shadow_uniform, wgsl::shadows}),
          {binding::uniform("shadows", "Shadows"), binding::depth_array_texture("shadow_maps"),
           binding::comparison_sampler("shadow_sampler"), binding::storage("shadow_table", "array<vec4u>")}};
}

Shadows::Shadows(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader,
                 const lights::Lighting& lighting)
    : context_(context),
      options_(options),
      shader_(shader),
      lighting_(lighting),
      uniform_(context, "shadows"),
      sampler_(make_comparing_sampler(context.device())),
      no_maps_(context.make_texture("no shadow maps", ShadowPass::texture_shape(1, 1))),
      no_table_(context.make_buffer("no shadow table", 0)) {}

Shadows::~Shadows() = default;

std::optional<gpu::Overrides> Shadows::narrowing(const DrawOptions& options, const ShadowHistory& history) const {
  if (!options.shadows) return {};
  gpu::Overrides overrides;
  if (takes_one_tap()) overrides.push_back({"ONE_SHADOW_TAP"});
  // With spots, a directional light or few lights, this override would change often, and each change is a compile. With
  // more lights than can have shadows, the general code is faster, as it skips unshadowed lights at once.
  const auto kinds = lighting_.variant().features;
  const bool is_worth_it =
      !kinds.spots && !kinds.directional && takes_one_tap() && lighting_.light_count() <= max_shadowed_lights;
  if (is_worth_it && history.has_only_cubes) overrides.push_back({"ONLY_CUBE_SHADOWS"});
  return overrides;
}

Shadows::Output Shadows::record(const DrawContext& context, const Scene& scene, const SurfaceInputs& surfaces,
                                ShadowHistory& history) {
  if (!context.options.shadows) {
    if (maps_ && ++views_skipped_ >= views_before_freeing) maps_.reset();
    return {resources(uniform_.write(context.recorder, {}), no_maps_, no_table_)};
  }
  views_skipped_ = 0;
  if (!maps_) {
    maps_ = std::make_unique<Maps>(context_, options_, shader_, surfaces.list.scene());
    ++casters_version_;
  }
  if (const std::vector<Bounds> changes = maps_->casters.sync(scene); !changes.empty()) {
    maps_->atlas.outdate(changes);
    ++casters_version_;
  }
  update_plan(context, scene, surfaces.list.bounds(), history);
  const std::uint32_t faces_drawn = draw_maps(context, scene, surfaces, history);

  const gpu::Buffer& uniform =
      uniform_.write(context.recorder, {.texel = 1 / static_cast<float>(maps_->atlas.side_texels()),
                                        .one_tap = takes_one_tap(),
                                        .first_head = maps_->table.first_head()});
  const gpu::Buffer& table = maps_->table.record(
      context.recorder, surfaces.resources + gpu::Resources{{"shadows", uniform}}, lighting_.slot_count());
  return {resources(uniform, maps_->pass.maps(), table),
          narrowing(context.options, history),
          {.shadowed_lights = static_cast<std::uint32_t>(history.choice.indices.size()),
           .unshadowed_lights = history.choice.left_out + context.options.gpu_lights.count,
           .faces_drawn = faces_drawn}};
}

void Shadows::update_plan(const DrawContext& context, const Scene& scene, const Bounds& receivers,
                          ShadowHistory& history) {
  const ShadowHistory::PlanKey key{scene.lights.revision(), casters_version_, context.view.frame,        receivers.low,
                                   receivers.high,          takes_one_tap(),  context.options.repeatable};
  if (key == history.key) return;
  ShadowHistory planned{key};
  if (!receivers.empty()) {
    const ShadowView view(context.view.geometry, key.frame.clip_from_offset, receivers, maps_->casters.bounds());
    planned.choice = maps_->lights.choose(scene.lights, view, history.choice);
    planned.plan = plan_shadows(scene.lights.slots(), planned.choice.indices, view, maps_->atlas);
    planned.has_only_cubes = std::ranges::all_of(
        planned.plan.lights, [](const ShadowedLight& light) { return light.mapping == ShadowMapping::cube; });
  }
  history = std::move(planned);
}

std::uint32_t Shadows::draw_maps(const DrawContext& context, const Scene& scene, const SurfaceInputs& surfaces,
                                 const ShadowHistory& history) {
  Maps& maps = *maps_;
  if (history.key == maps.placed && !maps.incomplete) return 0;
  const ShadowPlan& plan = history.plan;
  // A map's position in the atlas affects the rounding of lookups, so a repeatable frame starts from an empty atlas.
  const bool repeatable = context.options.repeatable;
  if ((repeatable && plan.faces != maps.repeatable_faces) || maps.incomplete) maps.atlas.clear();
  const std::span<ShadowAtlas::Tile* const> tiles = maps.atlas.place(plan.faces);
  const std::uint32_t faces_drawn = maps.pass.draw(context.recorder, tiles, scene, maps.casters, surfaces);
  maps.table.set(plan, tiles, maps.atlas.side_texels(), takes_one_tap() ? 1 : 1.5F);
  maps.placed = history.key;
  maps.repeatable_faces = repeatable ? std::optional(plan.faces) : std::nullopt;
  maps.incomplete = faces_drawn > 0 && surfaces.pipelines.awaits_validation();
  return faces_drawn;
}

gpu::Resources Shadows::resources(const gpu::Buffer& uniform, const gpu::Texture& maps,
                                  const gpu::Buffer& table) const {
  return {{"shadows", uniform}, {"shadow_maps", maps}, {"shadow_sampler", sampler_.get()}, {"shadow_table", table}};
}

}  // namespace farol::render
