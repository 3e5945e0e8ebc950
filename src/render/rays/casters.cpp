#include "render/rays/casters.hpp"

#include <algorithm>

#include "render/rays/bvh_layout.wgsl.hpp"
#include "scene/material_textures.hpp"

namespace farol::render {
namespace {

/// The slots of a collection that were edited since the revision `seen`.
template <class T>
class Edits {
 public:
  Edits(const Collection<T>& collection, Revision& seen) {
    if (collection.revision() == seen) return;
    edited_.resize(collection.slot_count());
    for (const SlotRange range : collection.changes_since(seen)) {
      std::fill_n(edited_.begin() + range.first, range.count, true);
    }
    seen = collection.revision();
    any_ = true;
  }

  void add(std::uint32_t slot) {
    if (slot >= edited_.size()) edited_.resize(slot + 1);
    edited_[slot] = any_ = true;
  }

  [[nodiscard]] bool any() const { return any_; }
  [[nodiscard]] bool has(std::uint32_t slot) const { return slot < edited_.size() && edited_[slot]; }
  [[nodiscard]] bool has(Handle<T> handle) const { return handle && has(handle.index); }

 private:
  std::vector<bool> edited_;
  bool any_ = false;
};

std::uint32_t glow_bits_of(const Material& material) {
  if (material.unlit) return wgsl::BVH_TAKES_NO_LIGHT;
  if (material.emissive == glm::vec3(0)) return 0;
  return wgsl::BVH_GLOWS | (material.emissive_texture.image ? 0 : wgsl::BVH_GLOWS_EVENLY) |
         (glm::vec3(material.base_color) == glm::vec3(0) ? wgsl::BVH_TAKES_NO_LIGHT : 0);
}

Caster describe(const Scene& scene, const SceneMirror& mirror, std::uint32_t slot) {
  const Object& object = scene.objects.slots()[slot];
  const DrawGroup* group = mirror.group_of(slot);
  if (!object.casts_shadow || object.layers == 0 || !group || !casts_shadow(group->features) ||
      scene.meshes.slots()[object.mesh.index].corner_count() < 3) {
    return {};
  }
  const Material* material = scene.materials.find(object.material);
  return {.mesh = object.mesh,
          .pose = MeshStore::is_copy(group->mesh) ? object.pose : PoseHandle(),
          .mask = group->features.has(MaterialFeature::masked) ? object.material : MaterialHandle(),
          .has_baked_mask = has_custom_mask(group->features),
          .layers = object.layers,
          .glow_bits = material ? glow_bits_of(*material) : 0,
          .world_from_mesh = object.world_from_mesh};
}

}  // namespace

std::vector<CasterChange> Casters::sync(const Scene& scene, const SceneMirror& mirror) {
  const Edits objects(scene.objects, seen_objects_);
  const Edits meshes(scene.meshes, seen_meshes_);
  const Edits poses(scene.poses, seen_poses_);
  const Edits images(scene.images, seen_images_);
  Edits materials(scene.materials, seen_materials_);
  for (std::uint32_t slot = 0; images.any() && slot < scene.materials.slot_count(); ++slot) {
    if (std::ranges::any_of(images_of(scene.materials.slots()[slot]),
                            [&](ImageHandle used) { return images.has(used); }))
      materials.add(slot);
  }
  if (!objects.any() && !meshes.any() && !poses.any() && !materials.any()) return {};

  const std::span<const Object> slots = scene.objects.slots();
  casters_.resize(std::max(casters_.size(), slots.size()));
  boxes_.resize(casters_.size());
  std::vector<CasterChange> changes;
  for (std::uint32_t slot = 0; slot < casters_.size(); ++slot) {
    if (slot < slots.size() && !objects.has(slot) && !meshes.has(slots[slot].mesh) && !poses.has(slots[slot].pose) &&
        !materials.has(slots[slot].material)) {
      continue;
    }
    Caster& caster = casters_[slot];
    const Caster now = slot < slots.size() ? describe(scene, mirror, slot) : Caster{};
    CasterChange change{slot, boxes_[slot]};
    change.has_new_mesh = now.mesh != caster.mesh || now.pose != caster.pose || meshes.has(now.mesh);
    change.has_new_shape = change.has_new_mesh || poses.has(now.pose);
    change.has_new_mask = now.mask != caster.mask || materials.has(now.mask);
    if (now == caster && !change.has_new_shape && !change.has_new_mask) continue;
    caster = now;
    boxes_[slot] = caster.mesh ? mirror.world_bounds(slot) : Bounds{};
    changes.push_back(change);
  }
  return changes;
}

}  // namespace farol::render
