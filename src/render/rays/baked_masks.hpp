#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "gpu/uniform.hpp"
#include "render/draw/stage_drawer.hpp"
#include "render/rays/mesh_trees.hpp"

namespace farol::render {

/// The masks of materials whose own shader may change their alpha. A ray cannot run that shader, so it is run
/// beforehand, for each such object, into a square of one image that the pool holds.
class BakedMasks {
 public:
  static ShadingFeature feature();

  BakedMasks(gpu::Context& context, BlockPool& pool) : context_(context), pool_(pool) {}

  /// Returns whether all the masks have moved, so that their objects must be described again.
  Result<bool> sync(const Scene& scene, std::span<const Caster> casters, std::span<const CasterChange> changes,
                    const MeshTrees& trees);
  /// For when the pool has lost what the GPU wrote to it.
  void outdate_all();
  /// Draws the masks that are outdated. The pool must have been uploaded and refitted.
  void bake(const gpu::Recorder& recorder, const SurfaceShader& shader, const SurfaceInputs& surfaces);

  [[nodiscard]] bool empty() const { return objects_.empty(); }
  void describe(std::uint32_t object, wgsl::BvhInstance& instance) const;

 private:
  /// What the objects that show one mesh share.
  struct Layout {
    std::uint32_t side_texels = 0;
    std::vector<Quad> quads;  ///< Only while it is being made.
    BlockPool::Lease tile_corners;
    BlockPool::Lease vertices;
  };
  struct Baked {
    Viewport square;
    BlockPool::Lease mask_and_job;
    std::uint32_t first_quad = 0;
    std::uint32_t quad_count = 0;
    std::uint32_t tile_corners = 0;
  };

  Status lay_out(const Scene& scene, std::span<const Caster> casters, const MeshTrees& trees);
  /// Sets the layouts' sides, and returns the image's.
  Result<std::uint32_t> choose_sides(std::span<const Caster> casters);
  Status place(std::uint32_t object, const Layout& layout, const PlacedBvh& tree, glm::uvec2 corner);

  gpu::Context& context_;
  BlockPool& pool_;
  std::map<std::uint32_t, Layout> layouts_;  // By mesh.
  std::map<std::uint32_t, Baked> objects_;
  std::set<std::uint32_t> outdated_;
  BlockPool::Lease texels_;
  gpu::Texture image_;
  std::optional<gpu::Bindings> bindings_;
  std::optional<gpu::Uniform<wgsl::Frame>> frame_;
};

}  // namespace farol::render
