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
  if (Status built = parts.trees.sync(scene, casters, changes); !built) return built;
  if (Status stored = parts.masks.sync(scene, casters, changes); !stored) return stored;
  const auto describe_mask = [&](std::uint32_t object, wgsl::BvhInstance& instance) {
    parts.masks.describe(object, parts.trees.of(casters[object]), instance);
  };
  if (Status built = parts.top_level.sync({parts.casters, parts.trees, describe_mask}, changes); !built) return built;
  const bool lost_refits = parts.pool.upload();
  parts.trees.refit(recorder, mirror, lost_refits);
  return {};
}

}  // namespace farol::render
