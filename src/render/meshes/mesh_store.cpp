#include "render/meshes/mesh_store.hpp"

#include <algorithm>
#include <format>

namespace farol::render {
namespace {

std::array<std::span<const std::byte>, vertex_streams.size()> streams_of(const Mesh& mesh) {
  const auto bytes = [](const auto& values) { return std::as_bytes(std::span(values)); };
  return {bytes(mesh.positions), bytes(mesh.normals), bytes(mesh.tangents), bytes(mesh.uv0),
          bytes(mesh.uv1),       bytes(mesh.colors),  bytes(mesh.uv23)};
}

Streams present_streams(const Mesh& mesh) {
  Streams present;
  const auto streams = streams_of(mesh);
  for (std::size_t i = 1; i < streams.size(); ++i) present.set(static_cast<Stream>(i - 1), !streams[i].empty());
  return present;
}

void upload(const Mesh& source, const GpuMesh& mesh, gpu::JoinedWrites& writes) {
  const auto streams = streams_of(source);
  for (std::size_t i = 0; i < streams.size(); ++i) {
    writes.write(mesh.page->vertices[i].get(), std::uint64_t{mesh.first_vertex} * vertex_streams[i].stride, streams[i]);
  }
  writes.write(mesh.page->indices.get(), mesh.first_index * sizeof(std::uint32_t),
               std::as_bytes(std::span(source.indices)));
}

}  // namespace

MeshStore::Counts MeshStore::page_limit(bool writable) const {
  const std::uint64_t bytes = std::min<std::uint64_t>(context_.limits().maxBufferSize, std::uint64_t{1} << 31);
  const std::uint64_t stream_bytes = writable ? std::min(bytes, context_.max_storage_bytes()) : bytes;
  return {.vertices = stream_bytes / sizeof(glm::vec4), .indices = bytes / sizeof(std::uint32_t)};
}

Result<MeshStore::Waiting> MeshStore::count(const Collection<Mesh>& meshes, std::span<const std::uint32_t> slots,
                                            bool writable) const {
  const Counts limit = page_limit(writable);
  Waiting waiting;
  for (const std::uint32_t slot : slots) {
    const Mesh& mesh = meshes.slots()[slot];
    if (mesh.positions.size() > limit.vertices || mesh.indices.size() > limit.indices) {
      return Error{std::format("mesh {} \"{}\": {} vertices and {} indices are past the device's limits of {} and {}",
                               slot, mesh.name, mesh.positions.size(), mesh.indices.size(), limit.vertices,
                               limit.indices)};
    }
    Counts& counts = waiting[present_streams(mesh)];
    counts = {counts.vertices + mesh.positions.size(), counts.indices + mesh.indices.size()};
  }
  return waiting;
}

Result<bool> MeshStore::sync(const Collection<Mesh>& meshes) {
  if (meshes.revision() == seen_) return false;
  std::vector<std::uint32_t> changed;
  for (const SlotRange range : meshes.changes_since(seen_)) {
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) changed.push_back(slot);
  }
  Result<Waiting> waiting = count(meshes, changed, false);
  if (!waiting) return waiting.error();

  for (std::size_t slot = meshes.slot_count(); slot < meshes_.size(); ++slot) release(meshes_[slot]);
  meshes_.resize(meshes.slot_count());
  for (const std::uint32_t slot : changed) release(meshes_[slot]);
  gpu::JoinedWrites writes(context_);
  for (const std::uint32_t slot : changed) meshes_[slot] = store(meshes.slots()[slot], *waiting, false, writes);
  free_empty_pages();
  seen_ = meshes.revision();
  return true;
}

Result<std::vector<std::uint32_t>> MeshStore::add_copies(const Collection<Mesh>& meshes,
                                                         std::span<const std::uint32_t> slots) {
  Result<Waiting> waiting = count(meshes, slots, true);
  if (!waiting) return waiting.error();
  std::vector<std::uint32_t> indices;
  gpu::JoinedWrites writes(context_);
  for (const std::uint32_t slot : slots) {
    if (vacant_copies_.empty()) {
      vacant_copies_.push_back(static_cast<std::uint32_t>(copies_.size()));
      copies_.emplace_back();
    }
    copies_[vacant_copies_.back()] = store(meshes.slots()[slot], *waiting, true, writes);
    indices.push_back(first_copy + vacant_copies_.back());
    vacant_copies_.pop_back();
  }
  free_empty_pages();
  return indices;
}

void MeshStore::remove_copy(std::uint32_t index) {
  release(copies_[index - first_copy]);
  vacant_copies_.push_back(index - first_copy);
}

GpuMesh MeshStore::store(const Mesh& source, Waiting& waiting, bool writable, gpu::JoinedWrites& writes) {
  if (source.positions.empty()) return {};
  GpuMesh mesh{.streams = present_streams(source),
               .topology = source.topology,
               .vertex_count = static_cast<std::uint32_t>(source.positions.size()),
               .index_count = static_cast<std::uint32_t>(source.indices.size()),
               .bounds = bounds_of(source)};
  Counts& counts = waiting[mesh.streams];
  allocate(mesh, counts, writable);
  counts = {counts.vertices - mesh.vertex_count, counts.indices - mesh.index_count};
  upload(source, mesh, writes);
  return mesh;
}

void MeshStore::free_empty_pages() {
  pages_.remove_if([](const MeshPage& page) { return page.mesh_count == 0; });
}

void MeshStore::release(GpuMesh& mesh) {
  if (MeshPage* page = mesh.page) {
    page->vertex_room.give_back(mesh.first_vertex, mesh.vertex_count);
    page->index_room.give_back(mesh.first_index, mesh.index_count);
    --page->mesh_count;
  }
  mesh = {};
}

void MeshStore::allocate(GpuMesh& mesh, Counts waiting, bool writable) {
  const Streams streams = mesh.streams;
  const auto take_from = [&](MeshPage& page) {
    const std::optional<std::uint32_t> first_vertex = page.vertex_room.take(mesh.vertex_count);
    if (!first_vertex) return false;
    const std::optional<std::uint32_t> first_index = page.index_room.take(mesh.index_count);
    if (!first_index) {
      page.vertex_room.give_back(*first_vertex, mesh.vertex_count);
      return false;
    }
    mesh.page = &page;
    mesh.first_vertex = *first_vertex;
    mesh.first_index = *first_index;
    ++page.mesh_count;
    return true;
  };

  // A new page is at least half as large as those before it, so meshes that come one by one make few pages.
  Counts held;
  for (MeshPage& page : pages_) {
    if (page.streams != streams || page.writable != writable) continue;
    if (take_from(page)) return;
    held = {held.vertices + page.vertices[0].size / vertex_streams[0].stride,
            held.indices + page.indices.size / sizeof(std::uint32_t)};
  }
  const auto vertices = static_cast<std::uint32_t>(
      std::min(std::max(waiting.vertices, held.vertices / 2), page_limit(writable).vertices));
  const auto indices =
      static_cast<std::uint32_t>(std::min(std::max(waiting.indices, held.indices / 2), page_limit(writable).indices));
  MeshPage& page =
      pages_.emplace_back(MeshPage{.streams = streams,
                                   .writable = writable,
                                   .indices = context_.make_buffer("indices", indices * sizeof(std::uint32_t),
                                                                   WGPUBufferUsage_Index | WGPUBufferUsage_CopyDst),
                                   .vertex_room = RangeAllocator(vertices),
                                   .index_room = RangeAllocator(indices)});
  for (std::size_t i = 0; i < vertex_streams.size(); ++i) {
    if (!has_stream(streams, i)) continue;
    page.vertices[i] = context_.make_buffer(
        "vertices", std::uint64_t{vertices} * vertex_streams[i].stride,
        WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst | (writable ? WGPUBufferUsage_Storage : 0));
  }
  take_from(page);
}

}  // namespace farol::render
