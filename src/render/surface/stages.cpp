#include "render/surface/stages.hpp"

#include <algorithm>
#include <array>

namespace farol::render {
namespace {

using enum MaterialFeature;

bool is_in_prepass(const SurfaceFeatures& surface, const RendererOptions& options) {
  return is_glass(surface) || (options.prepass && !is_blended(surface));
}

bool marks_slices(const SurfaceFeatures& surface, const RendererOptions& options) {
  return options.prepass && options.culling.strategy == Culling::clustered && is_see_through(surface);
}

bool refracts(const SurfaceFeatures& surface, const RendererOptions& /*options*/) { return is_glass(surface); }
bool blends(const SurfaceFeatures& surface, const RendererOptions& /*options*/) { return is_blended(surface); }
bool is_caster(const SurfaceFeatures& surface, const RendererOptions& /*options*/) { return casts_shadow(surface); }
bool bakes_mask(const SurfaceFeatures& surface, const RendererOptions& /*options*/) {
  return casts_shadow(surface) && has_custom_mask(surface);
}
bool always(const SurfaceFeatures& /*surface*/, const RendererOptions& /*options*/) { return true; }

constexpr std::array<StageTraits, stage_count> stages{{
    {Stage::depth, "depth", is_in_prepass, StageReads::mask, StageWrites::depth, "mask"},
    {Stage::mark_slices, "mark slices", marks_slices, StageReads::position, StageWrites::storage, "mark_slice"},
    {Stage::count_glass, "count glass", refracts, StageReads::alpha, StageWrites::layer_count, "count_glass"},
    {Stage::peel_glass, "peel glass", refracts, StageReads::alpha, StageWrites::farthest_depth, "peel_glass",
     "peeling_vertex"},
    {Stage::peel_nearest_glass, "peel nearest glass", refracts, StageReads::alpha, StageWrites::depth, "peel_glass",
     "peeling_vertex"},
    {Stage::list_fragments, "list fragments", blends, StageReads::alpha, StageWrites::storage, "list_fragment",
     "listing_vertex"},
    {Stage::attenuate, "attenuate", blends, StageReads::alpha, StageWrites::color, "attenuate", "blending_vertex"},
    {Stage::shade, "shade", always, StageReads::everything, StageWrites::color, "shade_opaque"},
    {Stage::shadow, "shadow", is_caster, StageReads::mask, StageWrites::depth, "mask", "vertex", false},
    {Stage::bake_mask, "bake mask", bakes_mask, StageReads::alpha, StageWrites::baked_mask, "bake_mask",
     "baking_vertex", false},
}};
static_assert(std::ranges::is_sorted(stages, {}, &StageTraits::stage));

}  // namespace

SurfaceFeatures StageTraits::relevant(const SurfaceFeatures& surface) const {
  if (reads == StageReads::everything) return surface;
  SurfaceFeatures kept{.topology = surface.topology,
                       .mirrored = surface.mirrored,
                       .material = surface.material & MaterialFeatures{double_sided}};
  if (!is_bare(surface) && surface.shader != 0) {
    // Its alpha may depend on anything.
    kept = surface;
    kept.receives_shadow = false;
  } else if (!is_bare(surface)) {
    kept.material = surface.material & MaterialFeatures{double_sided, masked, blended, solid_part};
    kept.textures = surface.textures & MaterialTextures{MaterialTexture::base_color};
    kept.streams = surface.streams & Streams{Stream::uv0, Stream::uv1, Stream::colors, Stream::uv23};
  }
  if (!from_camera) {
    kept.mirrored = false;
    kept.material.set(double_sided, true);
  }
  return kept;
}

const StageTraits& traits_of(Stage stage) { return stages[static_cast<std::size_t>(stage)]; }

std::span<const StageTraits> all_stages() { return stages; }

}  // namespace farol::render
