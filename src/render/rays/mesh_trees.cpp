#include "render/rays/mesh_trees.hpp"

#include <algorithm>

#include "scene/threads.hpp"

namespace farol::render {
namespace {

// Fewer triangles than this are built faster than a thread starts.
constexpr std::uint64_t triangles_worth_threads = 2000;

PosedMesh posed_mesh_of(const Caster& caster) { return {caster.mesh.index, caster.pose.index}; }

}  // namespace

Status MeshTrees::sync(const Scene& scene, std::span<const Caster> casters, std::span<const CasterChange> changes) {
  if (std::ranges::any_of(changes, &CasterChange::has_new_mesh)) drop_stale(scene.meshes, casters);
  std::vector<std::uint32_t> unbuilt;
  for (const CasterChange& change : changes) {
    const MeshHandle mesh = casters[change.object].mesh;
    if (!mesh || entries_[mesh.index]) continue;
    entries_[mesh.index] = std::make_unique<Entry>();
    unbuilt.push_back(mesh.index);
  }
  if (Status built = build(scene.meshes, unbuilt); !built) return built;
  for (const CasterChange& change : changes) {
    if (!change.has_new_shape || !casters[change.object].mesh) continue;
    if (Status placed = place_for(scene.meshes, casters[change.object], change.object); !placed) return placed;
  }
  return {};
}

void MeshTrees::drop_stale(const Collection<Mesh>& meshes, std::span<const Caster> casters) {
  entries_.resize(meshes.slot_count());
  for (const SlotRange range : meshes.changes_since(std::exchange(seen_meshes_, meshes.revision()))) {
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) entries_[slot].reset();
  }
  std::map<PosedMesh, Posed> kept;
  for (std::uint32_t object = 0; !posed_.empty() && object < casters.size(); ++object) {
    if (!casters[object].pose || !entries_[casters[object].mesh.index]) continue;
    if (auto still_used = posed_.extract(posed_mesh_of(casters[object]))) {
      still_used.mapped().some_object = object;
      kept.insert(std::move(still_used));
    }
  }
  posed_ = std::move(kept);
}

Status MeshTrees::build(const Collection<Mesh>& meshes, std::span<const std::uint32_t> slots) {
  std::uint64_t triangle_count = 0;
  for (const std::uint32_t slot : slots) triangle_count += meshes.slots()[slot].corner_count() / 3;
  // At best two triangles share a block, and four such blocks a node, and so on.
  if (triangle_count * sizeof(Block) * 2 / 3 > pool_.max_bytes()) return pool_.full();
  const auto build_one = [&](std::size_t i) {
    entries_[slots[i]]->unplaced = build_mesh_bvh(meshes.slots()[slots[i]]);
  };
  if (triangle_count >= triangles_worth_threads) {
    run_on_all_cores(slots.size(), build_one);
  } else {
    for (std::size_t i = 0; i < slots.size(); ++i) build_one(i);
  }
  return {};
}

Status MeshTrees::place_for(const Collection<Mesh>& meshes, const Caster& caster, std::uint32_t object) {
  Entry& entry = *entries_[caster.mesh.index];
  const Mesh& mesh = meshes.slots()[caster.mesh.index];
  if (!caster.pose && entry.at_rest) return {};
  if (const auto found = posed_.find(posed_mesh_of(caster)); caster.pose && found != posed_.end()) {
    found->second.is_outdated = true;
    return {};
  }

  Result<PlacedBvh> placed = place(*entry.unplaced, pool_);
  if (!placed) return placed.error();
  if (!caster.pose) {
    entry.at_rest = *std::move(placed);
    if (!mesh.deforms()) entry.unplaced.reset();
    return {};
  }
  if (!entry.refit_order) {
    Result<RefitOrder> order = store_refit_order(mesh, *entry.unplaced, pool_);
    if (!order) return order.error();
    entry.refit_order = *std::move(order);
  }
  posed_.emplace(posed_mesh_of(caster), Posed{*std::move(placed), object});
  return {};
}

void MeshTrees::refit(const gpu::Recorder& recorder, const SceneMirror& mirror, bool all) {
  std::vector<Refitter::Job> jobs;
  for (auto& [key, posed] : posed_) {
    if (!std::exchange(posed.is_outdated, false) && !all) continue;
    jobs.push_back(
        {&posed.bvh, &*entries_[key.mesh]->refit_order, &mirror.meshes()[mirror.group_of(posed.some_object)->mesh]});
  }
  if (posed_.empty()) refitter_.reset();
  if (jobs.empty()) return;
  if (!refitter_) refitter_.emplace(context_);
  refitter_->record(recorder, pool_.buffer(), std::move(jobs));
}

const PlacedBvh& MeshTrees::of(const Caster& caster) const {
  return caster.pose ? posed_.at(posed_mesh_of(caster)).bvh : *entries_[caster.mesh.index]->at_rest;
}

}  // namespace farol::render
