#include "render/mirror/scene_mirror.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "render/mirror/object.wgsl.hpp"
#include "render/mirror/shader_sharing.hpp"

namespace farol::render {
namespace {

using ObjectRecord = wgsl::Object;
static_assert(sizeof(ObjectRecord) * Object::max_count <= 128 << 20);

SurfaceFeatures combine(const GpuMesh& mesh, const SurfaceFeatures& material, bool mirrored, bool receives_shadow) {
  SurfaceFeatures surface = material;
  surface.receives_shadow = receives_shadow;
  surface.topology = mesh.topology;
  surface.mirrored = mirrored;
  surface.streams = mesh.streams & material.streams;
  if (!surface.streams.has(Stream::normals)) {
    surface.streams.set(Stream::tangents, false);
    if (mesh.topology != Topology::triangles) surface.material.set(MaterialFeature::unlit, true);
  }
  return surface;
}

/// An object of a group. The fields are in the order of sorting.
struct Member {
  bool is_late;  // The solid part of a blended decal is drawn last, so that it covers the surface that it lies in.
  SurfaceFeatures features;
  std::uint32_t material;
  std::uint32_t mesh;
  std::uint32_t object;

  auto operator<=>(const Member&) const = default;
};

/// Gives the rarer surfaces general shaders if there are too many sets of features. The members stay sorted.
void share_shaders(std::vector<Member>& sorted, const MeshStore& meshes) {
  std::vector<FeatureSetUse> uses;
  for (const Member& member : sorted) {
    if (uses.empty() || uses.back().features != member.features) uses.push_back({member.features});
    ++uses.back().object_count;
  }
  if (uses.size() <= ShaderSharing::max_specialised) return;
  const ShaderSharing sharing(std::move(uses));
  for (Member& member : sorted) member.features = sharing.features_for(member.features, meshes[member.mesh].streams);
  std::ranges::sort(sorted);
}

}  // namespace

Status SceneMirror::sync(const gpu::Recorder& recorder, const Scene& scene) {
  const Result<bool> meshes_changed = meshes_.sync(scene.meshes);
  if (!meshes_changed) return meshes_changed.error();
  // Any object's bounds may have changed with its mesh.
  if (*meshes_changed) {
    seen_ = {};
    grouped_ = false;
  }
  const Result<bool> materials_changed = materials_.sync(recorder, scene);
  if (!materials_changed) return materials_changed.error();
  grouped_ &= !*materials_changed;

  if (scene.objects.revision() != seen_) {
    if (Status uploaded = upload_objects(scene); !uploaded) return uploaded;
  }
  if (!grouped_) {
    if (Status copied = copy_posed_meshes(scene); !copied) return copied;
    if (Status grouped = regroup(scene); !grouped) return grouped;
  }
  return posed_objects_.empty() ? Status() : pose_objects(recorder, scene);
}

Status SceneMirror::upload_objects(const Scene& scene) {
  const std::span<const Object> objects = scene.objects.slots();
  if (context_.fit(objects_, "objects", objects.size() * sizeof(ObjectRecord))) seen_ = {};
  grouped_ &= kinds_.size() == objects.size();
  kinds_.resize(objects.size());
  world_bounds_.resize(objects.size());
  posed_bounds_valid_ = false;

  std::vector<ObjectRecord> records;
  for (const SlotRange range :
       bridge_gaps(scene.objects.changes_since(seen_), gpu::write_cost_bytes / sizeof(ObjectRecord))) {
    records.clear();
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) {
      const Object& object = objects[slot];
      if (object.mesh && !scene.meshes.find(object.mesh)) {
        return Error{std::format("object {}: its mesh {} was removed, or is another scene's", slot, object.mesh.index)};
      }
      const bool posed = object.pose && object.mesh && scene.meshes.find(object.mesh)->deforms();
      const Kind kind{object.mesh, object.material, posed ? object.pose : PoseHandle(),
                      glm::determinant(glm::dmat3(object.world_from_mesh)) < 0, object.receives_shadow};
      grouped_ &= kind == kinds_[slot];
      kinds_[slot] = kind;
      if (object.mesh) world_bounds_[slot] = meshes_[object.mesh.index].bounds.transformed(object.world_from_mesh);
      records.push_back({glm::mat3x4(glm::transpose(object.world_from_mesh)), object.layers,
                         kind.mirrored ? -1.0F : 1.0F, MaterialStore::index_of(object.material) % material_page_size});
    }
    context_.write(objects_.get(), range.first * sizeof(ObjectRecord), std::as_bytes(std::span(records)));
  }
  seen_ = scene.objects.revision();
  return {};
}

Status SceneMirror::copy_posed_meshes(const Scene& scene) {
  const auto posed_mesh_of = [&](std::uint32_t slot) {
    return PosedMesh{kinds_[slot].mesh.index, kinds_[slot].pose.index};
  };
  std::set<PosedMesh> posed_meshes;
  posed_objects_.clear();
  posed_bounds_valid_ = false;
  for (std::uint32_t slot = 0; slot < kinds_.size(); ++slot) {
    if (!kinds_[slot].pose || !meshes_[kinds_[slot].mesh.index].page) continue;
    posed_meshes.insert(posed_mesh_of(slot));
    posed_objects_.push_back({slot});
  }
  if (!deformer_ && posed_meshes.empty()) return {};
  if (!deformer_) deformer_.emplace(context_, meshes_);
  if (Status kept = deformer_->keep(scene, posed_meshes); !kept) return kept;
  for (PosedObject& posed : posed_objects_) posed.copy = deformer_->copy_of(posed_mesh_of(posed.object));
  return {};
}

Status SceneMirror::pose_objects(const gpu::Recorder& recorder, const Scene& scene) {
  for (const PosedObject& posed : posed_objects_) {
    if (const PoseHandle pose = kinds_[posed.object].pose; !scene.poses.find(pose)) {
      return Error{std::format("object {}: its pose {} was removed, or is another scene's", posed.object, pose.index)};
    }
  }
  const Result<bool> deformed = deformer_->deform(recorder, scene);
  if (!deformed) return deformed.error();
  if (std::exchange(posed_bounds_valid_, true) && !*deformed) return {};
  for (const auto [object, copy] : posed_objects_) {
    world_bounds_[object] = meshes_[copy].bounds.transformed(scene.objects.slots()[object].world_from_mesh);
  }
  return {};
}

Status SceneMirror::regroup(const Scene& scene) {
  std::vector<Member> sorted;
  drawn_.clear();
  self_overlaps_.sync(scene.meshes);
  auto posed = posed_objects_.begin();
  for (std::uint32_t slot = 0; slot < kinds_.size(); ++slot) {
    const Kind& kind = kinds_[slot];
    if (!kind.mesh || !meshes_[kind.mesh.index].page) continue;
    if (kind.material && !scene.materials.find(kind.material)) {
      return Error{
          std::format("object {}: its material {} was removed, or is another scene's", slot, kind.material.index)};
    }
    drawn_.push_back({slot, MaterialStore::index_of(kind.material)});
    const GpuMaterial& material = materials_[drawn_.back().material];
    const std::uint32_t mesh = kind.pose ? (posed++)->copy : kind.mesh.index;
    SurfaceFeatures features = combine(meshes_[mesh], material.features, kind.mirrored, kind.receives_shadow);
    drawn_.back().is_unlit = is_unlit(features);
    drawn_.back().is_see_through = is_see_through(features);
    // A volume's thickness stands for the whole way through it, so its far side must not absorb the light again.
    if (features.has(MaterialFeature::volume) && self_overlap(scene.meshes, kind.mesh.index).is_closed) {
      features.material.set(MaterialFeature::double_sided, false);
    }
    sorted.push_back({false, features, material.first_alike, mesh, slot});
    if (features.has(MaterialFeature::solid_part)) {
      SurfaceFeatures masked = features;
      masked.material.set(MaterialFeature::blended, false);
      masked.material.set(MaterialFeature::masked, true);
      sorted.push_back({true, masked, material.first_alike, mesh, slot});
    }
  }
  std::ranges::sort(sorted);
  share_shaders(sorted, meshes_);

  groups_.clear();
  members_.clear();
  feature_sets_.clear();
  material_features_ = {};
  for (const Member& member : sorted) {
    const bool new_features = groups_.empty() || groups_.back().features != member.features;
    if (new_features) feature_sets_.push_back(member.features);
    if (new_features || groups_.back().material != member.material || groups_.back().mesh != member.mesh) {
      groups_.push_back({member.features, member.material, member.mesh, static_cast<std::uint32_t>(members_.size())});
    }
    material_features_ = material_features_ | member.features.material;
    ++groups_.back().member_count;
    members_.push_back(member.object);
  }
  group_of_object_.assign(kinds_.size(), nullptr);
  for (const DrawGroup& group : groups_) {
    for (const std::uint32_t object : members(group)) group_of_object_[object] = &group;
  }
  find_self_overlaps(scene.meshes);
  grouped_ = true;
  ++grouping_;
  return {};
}

const SelfOverlap& SceneMirror::self_overlap(const Collection<Mesh>& meshes, std::uint32_t slot) {
  return self_overlaps_.find(slot, [&] { return self_overlap_of(meshes.slots()[slot]); });
}

void SceneMirror::find_self_overlaps(const Collection<Mesh>& meshes) {
  for (DrawGroup& group : groups_) {
    if (!is_see_through(group.features)) continue;
    SelfOverlap& overlap = group.self_overlap = self_overlap(meshes, kinds_[members(group).front()].mesh.index);
    if (!group.features.has(MaterialFeature::double_sided)) overlap.in_order = overlap.fronts_in_order;
    // Only the GPU knows where a pose has put the triangles.
    if (MeshStore::is_copy(group.mesh)) {
      overlap.in_order = overlap.fronts_in_order = overlap.presorted;
      overlap.seems_convex = false;
    }
  }
}

}  // namespace farol::render
