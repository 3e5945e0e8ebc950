#include "render/shadows/shadow_casters.hpp"

#include <algorithm>

#include "scene/material_textures.hpp"

namespace farol::render {
namespace {

constexpr std::uint32_t leaf_objects = 4;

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

}  // namespace

std::vector<Bounds> ShadowCasters::sync(const Scene& scene) {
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

  // Grows by more than is needed, so that adding an object seldom rebuilds the tree.
  const std::span<const Object> slots = scene.objects.slots();
  if (slots.size() > casters_.size()) {
    casters_.resize(slots.size() + casters_.size() / 4);
    boxes_.resize(casters_.size());
  }
  std::vector<Bounds> changes;
  for (std::uint32_t slot = 0; slot < casters_.size(); ++slot) {
    Caster& caster = casters_[slot];
    const bool reshaped = meshes.has(caster.mesh) || poses.has(caster.pose) || materials.has(caster.mask);
    if (slot < slots.size() && !reshaped && !objects.has(slot) && !meshes.has(slots[slot].mesh) &&
        !materials.has(slots[slot].material)) {
      continue;
    }
    const Caster now = slot < slots.size() ? describe(scene, slot) : Caster{};
    if (now == caster && !reshaped) continue;
    if (caster.mesh) changes.push_back(boxes_[slot]);
    caster = now;
    boxes_[slot] = caster.mesh ? mirror_.world_bounds(slot) : Bounds{};
    if (caster.mesh) changes.push_back(boxes_[slot]);
  }
  if (!changes.empty()) fit_tree();
  return changes;
}

ShadowCasters::Caster ShadowCasters::describe(const Scene& scene, std::uint32_t slot) const {
  const Object& object = scene.objects.slots()[slot];
  const DrawGroup* group = mirror_.group_of(slot);
  if (!object.casts_shadow || !group || !casts_shadow(group->features)) return {};
  return {object.mesh, object.pose, group->features.has(MaterialFeature::masked) ? object.material : MaterialHandle(),
          object.layers, object.world_from_mesh};
}

void ShadowCasters::fit_tree() {
  // A refitted tree is only slower, never wrong, so it is rebuilt only once its boxes' area has grown by half.
  if (tree_.order().size() == boxes_.size() && tree_.refit(boxes_) <= 1.5 * area_when_built_) return;
  tree_ = BoxTree(boxes_, leaf_objects);
  area_when_built_ = tree_.refit(boxes_);
}

void ShadowCasters::find(const ShadowFace& face, const ConvexVolume& volume,
                         std::vector<std::uint32_t>& objects) const {
  const auto touches = [&](const Bounds& box) { return face.has_in_range(box) && volume.touches(box); };
  tree_.walk([&](const BoxTree::Node& node) {
    if (!touches(node.box)) return false;
    if (!node.is_leaf) return true;
    for (const std::uint32_t object : tree_.items(node)) {
      if ((casters_[object].layers & face.layers) != 0 && touches(boxes_[object])) objects.push_back(object);
    }
    return false;
  });
}

}  // namespace farol::render
