#include "render/rays/scene_bvh.hpp"

#include "gpu/shaders.hpp"
#include "render/rays/hits.wgsl.hpp"
#include "render/rays/traversal.wgsl.hpp"

namespace farol::render {

ShadingFeature SceneBvh::feature() {
  return {gpu::join({wgsl::bvh_layout, wgsl::traversal, wgsl::hits}), {gpu::binding::storage("bvh", "array<vec4u>")}};
}

Result<std::vector<CasterChange>> SceneBvh::sync(const gpu::Recorder& recorder, const Scene& scene,
                                                 const SceneMirror& mirror) {
  const bool is_new = !buffer().handle;
  std::vector<CasterChange> changes = parts_->casters.sync(scene, mirror);
  if (changes.empty() && !is_new) return changes;
  const Status applied = apply(recorder, scene, mirror, changes);
  if (applied) return changes;
  parts_ = std::make_unique<Parts>(context_);
  if (is_new) return applied.error();
  // A new pool has no gaps, and no trees of meshes that have gone out of use.
  const Result<std::vector<CasterChange>> anew = sync(recorder, scene, mirror);
  if (!anew) return anew.error();
  return changes;
}

Status SceneBvh::apply(const gpu::Recorder& recorder, const Scene& scene, const SceneMirror& mirror,
                       std::span<const CasterChange> changes) {
  Parts& parts = *parts_;
  const std::span<const Caster> casters = parts.casters.all();
  if (Status grown = parts.trees.sync(scene, casters, changes); !grown) return grown;
  if (Status stored = parts.masks.sync(scene, casters, changes); !stored) return stored;
  const Result<bool> have_masks_moved = parts.baked_masks.sync(scene, casters, changes, parts.trees);
  if (!have_masks_moved) return have_masks_moved.error();
  const auto describe_mask = [&](std::uint32_t object, wgsl::BvhInstance& instance) {
    if (casters[object].has_baked_mask) return parts.baked_masks.describe(object, instance);
    parts.masks.describe(object, parts.trees.of(casters[object]), instance);
  };
  const TopLevel::Inputs inputs{parts.casters, parts.trees, describe_mask};
  Status built = *have_masks_moved ? parts.top_level.build(inputs) : parts.top_level.sync(inputs, changes);
  if (!built) return built;
  const bool is_buffer_new = parts.pool.upload();
  parts.trees.refit(recorder, mirror, is_buffer_new);
  if (is_buffer_new) parts.baked_masks.outdate_all();
  return {};
}

}  // namespace farol::render
