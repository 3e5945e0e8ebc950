#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <tuple>

#include "render/rays/casters.hpp"
#include "render/rays/mesh_bvh.hpp"

namespace farol::render {

/// What rays need to see through alpha masks. A shader cannot index the materials' textures, so the pool holds a copy
/// of their alpha, and the texture coordinates of the masked meshes' quads.
class BvhMasks {
 public:
  explicit BvhMasks(BlockPool& pool) : pool_(pool) {}

  Status sync(const Scene& scene, std::span<const Caster> casters, std::span<const CasterChange> changes);

  [[nodiscard]] bool empty() const { return by_object_.empty(); }
  /// For an object with a mask, whose mesh has this tree.
  void describe(std::uint32_t object, const PlacedBvh& tree, wgsl::BvhInstance& instance) const;

 private:
  struct AlphaImage {
    BlockPool::Lease texels;
    glm::uvec2 size;
  };
  struct Mask {
    BlockPool::Lease record;
    std::shared_ptr<const AlphaImage> image;
  };
  struct Masked {
    std::shared_ptr<const Mask> mask;
    BlockPool::Lease corners;
    bool has_vertex_alpha = false;
  };
  /// A mesh, a set of its texture coordinates, and a pose if one morphs those or its colours.
  using CornersKey = std::tuple<std::uint32_t, std::uint8_t, std::optional<std::uint32_t>>;

  void forget_edited(const Scene& scene, std::span<const Caster> casters, std::span<const CasterChange> changes);
  Result<std::shared_ptr<const Mask>> mask_for(const Scene& scene, MaterialHandle handle);
  Result<std::shared_ptr<const AlphaImage>> image_for(const Scene& scene, ImageHandle handle);
  Result<BlockPool::Lease> corners_for(const Scene& scene, const Caster& caster);

  BlockPool& pool_;
  std::map<std::uint32_t, Masked> by_object_;
  // These find what objects already hold, by slot.
  std::map<std::uint32_t, std::weak_ptr<const Mask>> masks_;
  std::map<std::uint32_t, std::weak_ptr<const AlphaImage>> images_;
  std::map<CornersKey, std::weak_ptr<const BlockPool::Range>> corners_;
  Revision seen_images_;
  Revision seen_meshes_;
  std::uint32_t max_image_side_ = 0;
};

}  // namespace farol::render
