#pragma once

#include <memory>
#include <vector>

#include "render/common/shading_feature.hpp"
#include "render/rays/baked_masks.hpp"
#include "render/rays/bvh_masks.hpp"
#include "render/rays/top_level.hpp"

namespace farol::render {

/// The bounding volume hierarchy over the triangles that cast shadows, as they are drawn. bvh_layout.wgsl describes it.
class SceneBvh {
 public:
  /// The WGSL and the binding with which a shader traces rays. traversal.wgsl says what the shader must define.
  static ShadingFeature feature();

  explicit SceneBvh(gpu::Context& context) : context_(context), parts_(std::make_unique<Parts>(context)) {}

  /// Brings the BVH up to date with a scene that the mirror holds, and returns what changed. Costs nothing if nothing
  /// has. Fails if the scene does not fit in a storage buffer, after which the BVH is empty.
  Result<std::vector<CasterChange>> sync(const gpu::Recorder& recorder, const Scene& scene, const SceneMirror& mirror);

  /// Call it after `sync` and before any ray is traced.
  void bake_masks(const gpu::Recorder& recorder, const SurfaceShader& shader, const SurfaceInputs& surfaces) {
    parts_->baked_masks.bake(recorder, shader, surfaces);
  }

  [[nodiscard]] const Casters& casters() const { return parts_->casters; }
  [[nodiscard]] bool has_masks() const { return !parts_->masks.empty() || !parts_->baked_masks.empty(); }
  [[nodiscard]] Bounds bounds() const { return parts_->top_level.bounds(); }
  [[nodiscard]] const gpu::Buffer& buffer() const { return parts_->pool.buffer(); }

 private:
  struct Parts {
    explicit Parts(gpu::Context& context) : pool(context), trees(context, pool), baked_masks(context, pool) {}

    BlockPool pool;
    Casters casters;
    MeshTrees trees;
    BvhMasks masks{pool};
    BakedMasks baked_masks;
    TopLevel top_level{pool};
  };

  Status apply(const gpu::Recorder& recorder, const Scene& scene, const SceneMirror& mirror,
               std::span<const CasterChange> changes);

  gpu::Context& context_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace farol::render
