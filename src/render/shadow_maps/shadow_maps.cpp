// For each view:
//   1. Mark the maps that see a changed caster as outdated.
//   2. Choose the lights that get maps, and plan their faces.
//   3. Find those faces in the atlas or make room for them, and draw the ones that are new or outdated.
//   4. Write the table by which a shader finds a light's maps.

#include "render/shadow_maps/shadow_maps.hpp"

#include <algorithm>

#include "render/shadow_maps/map_lookup.wgsl.hpp"

namespace farol::render {
namespace {

/// Whether an object may be one that `bvh_blocks` lets a directional light through. A map would hold it.
bool has_sky_dome(const SceneBvh& bvh) {
  const float diagonal = glm::length(bvh.bounds().size());
  const Casters& casters = bvh.casters();
  for (std::size_t object = 0; object < casters.all().size(); ++object) {
    if ((casters.all()[object].glow_bits & wgsl::BVH_TAKES_NO_LIGHT) == 0) continue;
    const glm::vec3 size = casters.world_boxes()[object].size();
    if (glm::length(size) > 0.49F * diagonal && std::min({size.x, size.y, size.z}) > 0.05F * diagonal) return true;
  }
  return false;
}

}  // namespace

ShadingFeature ShadowMaps::feature() {
  namespace binding = gpu::binding;
  return {gpu::join({ShadowTable::wgsl(), wgsl::map_lookup}),
          {binding::depth_array_texture("shadow_maps"), binding::nearest_sampler("shadow_sampler"),
           binding::storage("shadow_table", "array<vec4u>")}};
}

ShadowMaps::ShadowMaps(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader,
                       std::uint64_t identity)
    : context_(context), shader_(shader), identity_(identity), atlas_(options.shadow_bytes), table_(context) {}

void ShadowMaps::note(std::span<const CasterChange> changes, const Casters& casters) {
  if (changes.empty()) return;
  // Before the first view there are no maps, and all casters are new.
  for (const CasterChange& change : casters_version_ == 0 ? changes.first(0) : changes) {
    if (!change.box_before.empty()) moved_casters_.push_back(change.box_before);
    const std::span<const Bounds> boxes = casters.world_boxes();
    if (change.object < boxes.size() && !boxes[change.object].empty()) moved_casters_.push_back(boxes[change.object]);
  }
  // Searching among more boxes than this would cost more than the maps that it saves.
  constexpr std::size_t max_moved_boxes = 2048;
  if (moved_casters_.size() > max_moved_boxes) {
    Bounds all;
    for (const Bounds& box : moved_casters_) all.include(box);
    moved_casters_.assign(1, all);
  }
  casters_.outdate();
  has_sky_dome_.reset();
  ++casters_version_;
}

bool ShadowMaps::record(const DrawContext& context, const Scene& scene, const SceneBvh& bvh,
                        const SurfaceInputs& surfaces, ShadowHistory& history) {
  atlas_.outdate(moved_casters_);
  lights_.sync(scene.lights, moved_casters_, context.options.repeatable);
  moved_casters_.clear();
  update_plan(context, scene, bvh, surfaces.list.bounds(), history);
  faces_drawn_ = 0;
  if (history.key != placed_ || is_incomplete_) draw(context, scene, bvh.casters(), surfaces, history);
  return !history.plan.lights.empty();
}

void ShadowMaps::update_plan(const DrawContext& context, const Scene& scene, const SceneBvh& bvh,
                             const Bounds& receivers, ShadowHistory& history) {
  const ShadowHistory::PlanKey key{identity_,     lights_.version(), casters_version_,          context.view.frame,
                                   receivers.low, receivers.high,    context.options.repeatable};
  if (key == history.key) return;
  history = {key};
  if (receivers.empty() || bvh.bounds().empty()) return;
  if (!has_sky_dome_) has_sky_dome_ = has_sky_dome(bvh);
  const ShadowView view(context.view.geometry, key.frame.clip_from_offset, receivers, bvh.bounds());
  history.plan = plan_shadows(scene.lights.slots(), lights_.choose(view, !*has_sky_dome_), view, atlas_);
}

void ShadowMaps::draw(const DrawContext& context, const Scene& scene, const Casters& casters,
                      const SurfaceInputs& surfaces, const ShadowHistory& history) {
  const ShadowPlan& plan = history.plan;
  // A map's position in the atlas affects the rounding of lookups, so a repeatable frame starts from an empty atlas.
  const bool repeatable = context.options.repeatable;
  if ((repeatable && plan.faces != repeatable_faces_) || is_incomplete_) atlas_.clear();
  const std::span<ShadowAtlas::Tile* const> tiles = atlas_.place(plan.faces);
  if (!tiles.empty()) {
    if (!pass_) pass_.emplace(context_, shader_, atlas_);
    const auto find = [&](const ShadowFace& face, const ConvexVolume& volume, std::vector<std::uint32_t>& objects) {
      casters_.find(casters, face, volume, objects);
    };
    faces_drawn_ = pass_->draw(context.recorder, tiles, scene, find, surfaces);
  }
  table_.set(plan, tiles);
  placed_ = history.key;
  repeatable_faces_ = repeatable ? std::optional(plan.faces) : std::nullopt;
  is_incomplete_ = faces_drawn_ > 0 && surfaces.pipelines.awaits_validation();
}

}  // namespace farol::render
